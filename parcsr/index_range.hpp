#pragma once

#include <algorithm>

#include "utilities/types.hpp"

namespace cairn {

struct IndexRange {
  GlobalIndex first = 0, end = 0;

  GlobalIndex size() const { return end - first; }
  bool holds(GlobalIndex index) const { return first <= index && index < end; }
};

// The first ranks get a block more than the others, and the last also gets what fills no block.
inline IndexRange even_share(GlobalIndex size, int block_size, int rank, int ranks) {
  const GlobalIndex blocks = size / block_size;
  const auto bound = [&](GlobalIndex r) {
    return r == ranks ? size : (blocks / ranks * r + std::min(r, blocks % ranks)) * block_size;
  };
  return {bound(rank), bound(rank + 1)};
}

}  // namespace cairn
