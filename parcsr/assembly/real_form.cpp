#include "parcsr/assembly/real_form.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/assembly.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "parcsr/assembly/real_form_kernels.hpp"

namespace cairn {

ParCsr real_form(Context& context, const ParCsr& real, const ParCsr& imaginary) {
  if (!(real.rows == imaginary.rows && real.columns == imaginary.columns)) {
    throw Error(Status::invalid_input,
                "the real and the imaginary part differ in their sizes, or in how those are dealt to ranks");
  }
  const Count of_real = 2 * Count{local_nonzeros(real)}, count = of_real + 2 * Count{local_nonzeros(imaginary)};
  const Array<GlobalIndex> rows(context, count), columns(context, count);
  const Array<double> values(context, count);
  const auto list = [&](const ParCsr& part, bool is_imaginary, Count first) {
    const GlobalCsr own = to_global_order(context, part);
    launch(context, part.diag.rows,
           ListBlockEntries{own.offsets, own.columns, own.values, part.rows.first(), is_imaginary, rows + first,
                            columns + first, values + first});
  };
  list(real, false, 0);
  list(imaginary, true, of_real);
  const InputLayout layout{2 * Count{real.rows.local_size()}, 2 * Count{real.columns.local_size()}, 0, Memory::device};
  return assemble_coo(context, layout, {count, rows, columns, values}).matrix;
}

}  // namespace cairn
