#include "amg/solve/smoothers/colouring.hpp"

#include "amg/solve/smoothers/colouring_kernels.hpp"
#include "device/launch.hpp"
#include "sparse/transpose.hpp"

namespace cairn {

Colouring colour_rows(Context& context, const Csr& a, GlobalIndex first_row, const Index* is_coarse) {
  if (a.rows == 0) return {};
  const Csr transposed = transpose(context, a);
  const Array<Index> colours = zeros<Index>(context, a.rows);
  const ColourRows round{a.view(), transposed.view(), a.rows, first_row, is_coarse, colours};
  ColourProgress progress{a.rows};
  while (progress.waiting > 0) progress = reduce(context, a.rows, round);

  Colouring colouring{Array<Index>(context, a.rows), {}};
  const Index key_count = 2 * progress.colours;
  const Array<std::uint64_t> keys(context, a.rows);
  launch(context, a.rows, KeyColours{colours, is_coarse, keys, colouring.rows});
  context.runtime().sort(context, keys, colouring.rows, a.rows, exponent_of(key_count) + 1);
  const Array<Index> starts(context, key_count + 1);
  launch(context, key_count + 1, FindColourStarts{keys, a.rows, starts});
  const std::vector<Index> bounds = download(context, starts);
  for (Index key = 0; key < key_count; ++key) {
    if (bounds[key] < bounds[key + 1]) colouring.colours.push_back({{bounds[key], bounds[key + 1]}, key % 2 == 1});
  }
  return colouring;
}

}  // namespace cairn
