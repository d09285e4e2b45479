#pragma once

#include "device/convergence.hpp"
#include "sparse/any_csr.hpp"
#include "sparse/sliced/slice.hpp"

namespace cairn {

// Rounds a row's running sum to a multiple of Weights::unit, which keeps a sum of one exact. A row whose weights are
// very small or large is only rounded to float, and stays wide.
class Snapper {
 public:
  CAIRN_KERNEL explicit Snapper(double largest) : in_range_(largest >= 0x1p-7 && largest <= 1.99) {}

  // For each weight in turn.
  CAIRN_KERNEL double next(double weight) {
    const double former = snapped_sum_;
    sum_ += weight;
    snapped_sum_ = rint(sum_ / Weights::unit) * Weights::unit;
    return in_range_ ? snapped_sum_ - former : static_cast<float>(weight);
  }

 private:
  bool in_range_;
  double sum_ = 0, snapped_sum_ = 0;
};

struct SnapWeights {
  AnyCsrView p;

  CAIRN_KERNEL void operator()(Index row) const {
    double largest = 0;
    for (const Index k : p.entries(row)) largest = larger(largest, fabs(p.values[k]));
    Snapper snapper(largest);
    for (const Index k : p.entries(row)) p.set(k, p.columns[k], snapper.next(p.values[k]));
  }
};

// Also counts the entries of each column, which takes longer than all else. The total is the largest weight.
struct SnapAndCountFours {
  using Widths = Lanes<1>;
  using Total = Largest<double>;
  PackedFour* fours;
  Index* counts;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lane, Index row) const {
    PackedFour four = fours[row];
    Snapper snapper(four.largest_value());
    for (PackedEntry& entry : four.at) entry = PackedEntry::of(entry.column, snapper.next(entry.value()));
    fours[row] = four;
    CAIRN_UNROLL
    for (int k = 0; k < PackedFour::size; ++k) {
      if (four.has(k)) count_up_together<false>(lane, counts + four.at[k].column);
    }
    return {four.largest_value()};
  }
};

}  // namespace cairn
