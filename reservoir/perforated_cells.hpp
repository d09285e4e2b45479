// The cells that a rank's wells touch, wherever they are owned, numbered without gaps: the rank's own first, and then
// the ghosts. So the wells' work does not grow with the reservoir. Every call is collective.
#pragma once

#include "parcsr/exchange/halo.hpp"

namespace cairn {

class PerforatedCells {
 public:
  PerforatedCells() = default;
  // `touched` are global cells in any order, with repeats. Their new numbers are written to `numbers`.
  PerforatedCells(Context& context, const Partition& cells, int unknowns, const Array<GlobalIndex>& touched,
                  const Array<Index>& numbers);

  Index count() const { return count_; }
  // The unknowns of these cells.
  double* values() const { return buffer_.data() + halo_.route().outgoing(); }

  // Between values() and a vector over all cells. Neither allocates nor, on one rank, waits.
  void gather(Context& context, const double* x) const;
  void subtract_from(Context& context, double* y) const;

 private:
  Index listed() const { return static_cast<Index>(rows_.size()); }

  Index count_ = 0;
  Halo halo_;
  Route way_back_;
  // The rows that other ranks read, then the rank's own perforated rows, then the ghosts.
  Array<double> buffer_;
  Array<Index> rows_;  // of the first two parts
  Array<std::uint64_t> sorted_rows_;
  Array<Index> sorted_places_;
};

}  // namespace cairn
