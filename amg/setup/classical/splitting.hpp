// Which points of a grid are coarse, and their numbers on the next level. Every call is collective.
#pragma once

#include <optional>

#include "amg/setup/grid.hpp"

namespace cairn {

struct Splitting {
  Partition coarse;
  Array<GlobalIndex> coarse_ghosts;  // the coarse numbers of the grid's coarse ghosts
  Array<Index> coarse_of;            // for each point and ghost, its coarse column in the joined numbering, or -1
  Array<Index> coarse_rows;          // for each owned coarse point, its row on this grid

  Index width() const { return coarse.local_size() + static_cast<Index>(coarse_ghosts.size()); }
};

// `flags` is as pmis() returns it, and is used up.
Splitting split_by_flags(Context& context, const Grid& grid, const Array<Index>& flags);

// Makes rows of many times the mean length coarse. All the coarse points that a fine one interpolates from become
// neighbours on the next level.
void flag_hubs(Context& context, const Grid& grid, const Array<Index>& flags);

Splitting split_by_rows(Context& context, const Grid& grid, const Array<Index>& coarse_rows);

// Also makes those of the `candidates` coarse whose rows of `p` are empty. Returns nothing if there are none.
std::optional<Splitting> with_stranded_rows(Context& context, const Grid& grid, const Splitting& splitting,
                                            const Array<Index>& candidates, const Csr& p);

// The interpolation that gives coarse points their own value, and fine points none.
JoinedCsr injection(Context& context, const Grid& grid, const Splitting& splitting);

}  // namespace cairn
