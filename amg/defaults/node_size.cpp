#include "amg/defaults/node_size.hpp"

#include <algorithm>

#include "amg/defaults/node_size_kernels.hpp"

namespace cairn {

int find_node_size(Context& context, const Grid& grid) {
  const Partition& rows = grid.a.rows;
  const GlobalIndex samples = std::clamp<GlobalIndex>(rows.global_size() / 16, 64, 512);
  const auto stride = static_cast<Index>(std::clamp<GlobalIndex>(rows.global_size() / samples, 1, 1 << 30));
  const GlobalIndex first = rows.first() / stride, end = divide_up<GlobalIndex>(rows.end(), stride);
  const VoteOnNodeSize kernel{
      grid.a.local.view(), numbering(grid.a.columns, grid.a.column_map), grid.magnitudes, grid.rows(), first, stride};
  NodeVotes votes = reduce(context, static_cast<Index>(end - first), kernel);
  context.ranks().all_reduce(votes.for_size, NodeVotes::largest_size + 1, Communicator::Reduction::sum);
  for (int size = NodeVotes::largest_size; size > 1; --size) {
    if (rows.global_size() % size == 0 && 2 * votes.for_size[size] > votes.for_size[0]) return size;
  }
  return 1;
}

}  // namespace cairn
