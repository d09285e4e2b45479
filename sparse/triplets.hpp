// Checks a caller's (row, column) pairs and puts them in order. Equal pairs stay in the order given.
#pragma once

#include "device/array.hpp"
#include "device/kernel.hpp"

namespace cairn {

// The arrays lie in the back end's memory.
struct TripletIndices {
  Index count = 0;
  const GlobalIndex* rows = nullptr;
  const GlobalIndex* columns = nullptr;
  int base = 0;
};

struct SortedTripletsView {
  Index count;
  int column_bits;
  const std::uint64_t* keys;
  const Index* sources;  // null if the triplets came in order

  CAIRN_ANYWHERE std::uint64_t key_of(Index row, Index column) const {
    return static_cast<std::uint64_t>(row) << column_bits | static_cast<std::uint64_t>(column);
  }
  CAIRN_ANYWHERE Index row_of(std::uint64_t key) const { return static_cast<Index>(key >> column_bits); }
  CAIRN_ANYWHERE Index column_of(std::uint64_t key) const { return static_cast<Index>(key - key_of(row_of(key), 0)); }

  CAIRN_KERNEL Index row(Index k) const { return row_of(keys[k]); }
  CAIRN_KERNEL Index column(Index k) const { return column_of(keys[k]); }
  // Where the caller has triplet k.
  CAIRN_KERNEL Index source(Index k) const { return sources == nullptr ? k : sources[k]; }

  // Each also takes k = count, where all is closed.
  CAIRN_KERNEL bool opens_entry(Index k) const { return k == 0 || k == count || keys[k] != keys[k - 1]; }
  CAIRN_KERNEL bool opens_row(Index k) const { return k == 0 || k == count || row(k) != row(k - 1); }
};

class SortedTriplets {
 public:
  // Throws if an index lies outside a matrix of this size.
  SortedTriplets(Context& context, Index rows, Index columns, const TripletIndices& given);

  SortedTripletsView view() const { return {static_cast<Index>(keys_.size()), column_bits_, keys_, sources_}; }
  // The error for the entry of sorted triplet k.
  Error not_finite(Context& context, Index k) const;

 private:
  int base_, column_bits_;
  Array<std::uint64_t> keys_;
  Array<Index> sources_;
};

// How many bits the numbers below `limit` need.
inline int index_bits(Index limit) { return limit <= 1 ? 0 : 32 - __builtin_clz(limit - 1); }

}  // namespace cairn
