#include "amg/setup/renumbering.hpp"

#include <array>

#include "amg/setup/renumbering_kernels.hpp"
#include "sparse/transpose.hpp"
#include "utilities/bits.hpp"

namespace cairn {
namespace {

// For each point and ghost, its column under the new numbers.
LocalColumns new_columns(Context& context, const Grid& grid, const Array<Index>& former_rows) {
  const Array<GlobalIndex> global(context, grid.halo.joined_size());
  launch(context, grid.rows(), InvertOrder{former_rows, grid.a.rows.first(), global});
  grid.halo.gather(context, global.data());
  return localize(context, grid.a.columns, global);
}

}  // namespace

double measure_scatter(Context& context, const JoinedCsr& a) {
  constexpr Index samples = 512;
  const Index spacing = larger(a.local.rows / samples, 1);
  const ScatterCensus own = reduce(context, a.local.rows / spacing, MeasureScatter{a.local.view(), spacing}, {32});
  std::array<Count, 2> counts{own.fresh, own.entries};
  context.ranks().all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
  return static_cast<double>(counts[0]) / static_cast<double>(larger<Count>(counts[1], 1));
}

Array<Index> order_by_patches(Context& context, const Csr& a) {
  // Waiting to learn whether a patch still grows costs more than a spare round.
  constexpr Index check_every = 12;
  const Array<Index> labels(context, a.rows), unread(context, 1);
  launch(context, a.rows, SowPatches{labels});
  for (Index shell = 0; shell < Patches::last_shell; ++shell) {
    const GrowPatches grow{a.view(), a.rows, shell, labels};
    if ((shell + 1) % check_every != 0) {
      reduce_into(context, a.rows, grow, unread.data());
    } else if (reduce(context, a.rows, grow) == 0) {
      break;
    }
  }

  const Index patches = divide_up(a.rows, Patches::mean_rows);
  const Array<std::uint64_t> keys(context, a.rows);
  Array<Index> order(context, a.rows);
  launch(context, a.rows, KeyByPatch{labels, patches, keys, order});
  context.runtime().sort(context, keys, order, a.rows, Patches::shell_bits + bits_up_to(patches));
  return order;
}

Grid renumbered(Context& context, const Grid& grid, const Array<Index>& former_rows) {
  const Csr& a = grid.a.local;
  const LocalColumns columns = new_columns(context, grid, former_rows);
  const Array<Index> lengths(context, a.rows + 1);
  launch(context, a.rows, MeasureFormerRows{a.view(), former_rows, lengths});
  const Csr moved = Csr::with_lengths(context, a.width, lengths);
  launch(context, a.rows, MoveRows{a.view(), former_rows, columns.columns, moved.view()},
         lanes_for(a.mean_length(), 2));
  sort_rows(context, moved);
  return {{grid.a.rows, grid.a.columns, moved, columns.column_map},
          Halo(context, grid.a.columns, columns.column_map),
          pick(context, grid.diagonals, former_rows),
          pick(context, grid.sums, former_rows),
          pick(context, grid.magnitudes, former_rows)};
}

}  // namespace cairn
