#include "parcsr/assembly/global_order.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/global_order_kernels.hpp"

namespace cairn {
namespace {

BlockPair blocks_of(Context& context, const ParCsr& matrix) {
  if (!matrix.has_ghosts()) return {matrix.diag.view(), {}, 0};
  return {matrix.diag.view(), matrix.offd.view(),
          column_order(context, matrix.columns, matrix.column_map).ghosts_below};
}

}  // namespace

GlobalCsr to_global_order(Context& context, const ParCsr& matrix, int base) {
  const Index rows = matrix.rows.local_size();
  const Index nonzeros = local_nonzeros(matrix);
  GlobalCsr global{{context, rows + 1}, {context, nonzeros}, {context, nonzeros}};
  launch(context, rows + 1,
         ExportRows{blocks_of(context, matrix), rows, matrix.columns.first(), matrix.column_map, base, global.offsets,
                    global.columns, global.values});
  return global;
}

ParCsr from_global_order(Context& context, JoinedCsr matrix) {
  if (!matrix.column_map.empty()) {
    const Csr ascending = matrix.local;
    matrix.local = Csr::with_offsets(context, ascending.width, ascending.nonzeros, ascending.starts);
    launch(context, ascending.rows, PutOwnedFirst{ascending.view(), matrix.local.view(), matrix.columns.local_size()});
  }
  return split(context, matrix);
}

ParCsr with_values(Context& context, ParCsr matrix, const Array<double>& values) {
  if (matrix.has_ghosts()) {
    matrix.diag.values = Array<double>(context, local_nonzeros(matrix));
    matrix.offd.values = Array<double>(context, matrix.offd.nonzeros);
    launch(context, matrix.rows.local_size(), ImportValues{values, blocks_of(context, matrix)});
  } else {
    matrix.diag.values = values;
  }
  return matrix;
}

}  // namespace cairn
