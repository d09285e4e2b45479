// What the host orders and factors.
#pragma once

#include <vector>

#include "device/kernel.hpp"

namespace cairn::ldlt {

constexpr Index none = -1;

// A square matrix in CSR, without its values. Columns ascend within a row.
struct Pattern {
  std::vector<Index> offsets{0};
  std::vector<Index> columns;

  Index rows() const { return static_cast<Index>(offsets.size()) - 1; }
  Range entries(Index row) const { return {offsets[row], offsets[row + 1]}; }
  bool operator==(const Pattern& other) const { return offsets == other.offsets && columns == other.columns; }
};

struct Matrix : Pattern {
  std::vector<double> values;
};

// The place of each of `size` numbers in a list, or `none`.
inline std::vector<Index> places_in(const std::vector<Index>& list, Index size) {
  std::vector<Index> places(size, none);
  for (const Index place : Range{0, static_cast<Index>(list.size())}) places[list[place]] = place;
  return places;
}

}  // namespace cairn::ldlt
