#include "parcsr/assembly/loan.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "parcsr/assembly/loan_kernels.hpp"
#include "parcsr/assembly/value_plan_kernels.hpp"

namespace cairn {
namespace {

template <class T>
Array<T> borrowed(Context& context, const TypedArray& array, Count size, const char* name) {
  if (size == 0) return {};
  require_array(array.data, size, name);
  constexpr bool is_real = std::is_same_v<T, double>;
  if (array.type != (is_real ? NumberType::float64 : NumberType::int32)) {
    throw Error(Status::invalid_input, "the array '", name, "' can be lent only if it holds ",
                is_real ? "doubles" : "32-bit integers", "; cairn_matrix_import_csr takes any type");
  }
  if (array.memory != Memory::device && is_gpu(context.backend())) {
    throw Error(Status::invalid_input, "the array '", name, "' can be lent only from the device's memory");
  }
  require_within_reach(context, array.data);
  return Array<T>::borrow_fixed(static_cast<T*>(const_cast<void*>(array.data)), size);
}

Array<GlobalIndex> checked_map(Context& context, const Partition& columns, const TypedArray& given, Index ghosts) {
  const ReadableIntegers map(context, given, ghosts, "column_map");
  require_within(
      context, map, ghosts, columns.all(), "column_map", [](Index) { return ""; },
      concatenate("the matrix has ", columns.global_size(), " columns"));
  Array<GlobalIndex> copy(context, ghosts);
  launch(context, ghosts, SubtractBase<GlobalIndex>{map.view(), 0, copy});
  if (const FirstIndex bad = reduce(context, ghosts, FindBadGhost{numbering(columns, {}), copy}); bad.found()) {
    throw Error(Status::invalid_input, "column_map[", bad.index, "] is ", map.read(context, bad.index), " on rank ",
                context.ranks().rank(), ", but the map must ascend, and name only other ranks' columns");
  }
  return copy;
}

Csr checked_rows(Context& context, const Partition& rows, Index width, const TypedCsr& given) {
  if (rows.local_size() == 0) return Csr::empty(context, 0, width);
  const Array<Index> offsets = borrowed<Index>(context, given.offsets, Count{rows.local_size()} + 1, "offsets");
  const Index entries = CheckedRows(context, rows, Partition(Communicator(), width), 0, {given}).terms();
  Csr lent{rows.local_size(),
           width,
           entries,
           offsets,
           offsets.slice(1, rows.local_size()),
           borrowed<Index>(context, given.columns, entries, "columns"),
           borrowed<double>(context, given.values, entries, "values")};
  const FirstIndex bad = reduce(context, lent.rows, FindDescent{lent.view()}, lanes_for(lent.mean_length(), 4));
  if (bad.found()) {
    throw Error(Status::invalid_input, "columns[", bad.index, "] on rank ", context.ranks().rank(),
                " does not exceed the column before it, as a lent row's must; cairn_matrix_import_csr takes any order");
  }
  return lent;
}

void require_finite(Context& context, const ParCsr& matrix) {
  if (!reduce(context, local_nonzeros(matrix), FindNotFiniteValue{matrix.diag.values}).found()) return;
  require_finite(context, matrix, to_global_order(context, matrix).values, 0);
}

}  // namespace

ParCsr borrow_matrix(Context& context, const InputLayout& layout, const TypedCsr& rows, Count ghosts,
                     const TypedArray& column_map) {
  const Communicator& ranks = context.ranks();
  ranks.together([&] {
    checked_size(layout.local_rows, "rows");
    checked_size(layout.local_columns, "columns");
    checked_size(ghosts, "ghosts");
    if (layout.base != 0) throw Error(Status::invalid_input, "lent arrays must count from 0, not from ", layout.base);
  });
  JoinedCsr lent{{ranks, layout.local_rows}, {ranks, layout.local_columns}, {}, {}};
  ParCsr matrix;
  ranks.together([&] {
    lent.column_map = checked_map(context, lent.columns, column_map, static_cast<Index>(ghosts));
    lent.local = checked_rows(context, lent.rows, checked_index(layout.local_columns + ghosts, "columns"), rows);
    matrix = split(context, lent);
    require_finite(context, matrix);
  });
  return matrix;
}

ParCsr borrow_values(Context& context, const ParCsr& matrix, const TypedArray& values) {
  ParCsr changed;
  context.ranks().together([&] {
    changed = with_joined_values(context, matrix, borrowed<double>(context, values, local_nonzeros(matrix), "values"));
  });
  return changed;
}

ParCsr with_joined_values(Context& context, const ParCsr& matrix, const Array<double>& values) {
  ParCsr changed = matrix;
  changed.diag.values = values;
  if (matrix.has_ghosts()) changed.offd.values = split(context, join(changed)).offd.values;
  require_finite(context, changed);
  return changed;
}

}  // namespace cairn
