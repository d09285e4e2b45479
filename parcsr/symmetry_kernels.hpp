#pragma once

#include "device/numbers.hpp"
#include "parcsr/column_numbering.hpp"

namespace cairn {

// The sum of r_ij a_ij over random r_ij = -r_ji, which vanishes for a symmetric matrix, and of its terms' magnitudes.
struct Skew {
  double sum = 0, scale = 0;

  CAIRN_KERNEL void add(GlobalIndex i, GlobalIndex j, double value) {
    const auto product = static_cast<std::uint32_t>(i + 1) * static_cast<std::uint32_t>(j + 1);
    const double term = j == i ? 0 : value * noise(product + static_cast<std::uint32_t>(i + j));
    sum += j < i ? -term : term;
    scale += fabs(term);
  }
  CAIRN_ANYWHERE void merge(const Skew& other) {
    sum += other.sum;
    scale += other.scale;
  }
  // Rounding in assembly leaves a symmetric matrix far below this.
  bool vanishes() const { return std::abs(sum) <= 1e-13 * scale; }
};

struct MeasureSkew {
  using Widths = Lanes<1, 4, 32>;
  using Total = Skew;
  CsrView a;
  ColumnNumbering numbering;

  template <class Group>
  CAIRN_KERNEL Skew operator()(Group lanes, Index row) const {
    Skew skew;
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      skew.add(numbering.first + row, numbering.global(column), value);
    });
    return skew;
  }
};

}  // namespace cairn
