#include "amg/defaults/node_size.hpp"

#include "amg/defaults/node_size_kernels.hpp"

namespace cairn {

int find_node_size(Context& context, const Grid& grid) {
  constexpr GlobalIndex samples = 500;
  const Partition& rows = grid.a.rows;
  // No size divides it, so all components are sampled.
  const auto stride = static_cast<Index>(std::min<GlobalIndex>(rows.global_size() / samples / 30, 1 << 24) * 30 + 1);
  const auto first = static_cast<Index>((stride - rows.first() % stride) % stride);
  const VoteOnNodeSize kernel{grid.a.local.view(), numbering(grid.a.columns, grid.a.column_map), grid.magnitudes, first,
                              stride};
  NodeVotes votes = reduce(context, divide_up(grid.rows() - first, stride), kernel);
  context.ranks().all_reduce(votes.for_size, NodeVotes::largest_size + 1, Communicator::Reduction::sum);
  for (int size = NodeVotes::largest_size; size > 1; --size) {
    if (rows.global_size() % size == 0 && 2 * votes.for_size[size] > votes.for_size[0]) return size;
  }
  return 1;
}

}  // namespace cairn
