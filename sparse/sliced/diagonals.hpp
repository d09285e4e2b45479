// Owns a matrix in the layout of diagonals_view.hpp.
#pragma once

#include <vector>

#include "device/launch.hpp"
#include "sparse/csr.hpp"
#include "sparse/sliced/diagonals_view.hpp"
#include "sparse/sliced/packing.hpp"

namespace cairn {

class Diagonals {
 public:
  Diagonals() = default;
  // Of the owned columns. It stays empty if they lie in too many diagonals.
  Diagonals(Context& context, const Csr& matrix, Packing packing);

  bool empty() const { return stripes_.empty(); }
  // For a matrix with the pattern of the first. False, and left unfit, if only half is stored and this one needs all.
  bool assign(Context& context, const Csr& matrix, double scale) const;

  DiagonalsView view() const { return {stripes_, count_, last_row_, values_, remainders_}; }
  std::size_t bytes() const { return values_.bytes(); }
  std::size_t bytes_of_remainders() const { return remainders_.bytes(); }

 private:
  bool lay_out(Context& context, const Csr& matrix, bool keeps_remainders, const std::vector<Index>& offsets);

  Array<Index> found_;  // an OffsetSet
  Array<Stripe> stripes_;
  int count_ = 0;
  std::uint32_t last_row_ = 0;
  bool mirrored_ = false;
  Array<std::uint16_t> values_;
  Array<std::int16_t> remainders_;
};

// What diagonals leave of a matrix, for slices to hold. It shares the entries.
Csr ghost_couplings(Context& context, const Csr& matrix);

}  // namespace cairn
