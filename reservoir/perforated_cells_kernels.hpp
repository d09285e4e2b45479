#pragma once

#include "device/atomic.hpp"

namespace cairn {

struct FlagCells {
  const Index* cells;
  Index* flags;

  CAIRN_KERNEL void operator()(Index k) const { relaxed_store(flags + cells[k], 1); }
};

// For each cell. `numbers` is the scan of the flags.
struct ListFlaggedRows {
  const Index* numbers;
  int unknowns;
  Index* rows;

  CAIRN_KERNEL void operator()(Index cell) const {
    if (numbers[cell + 1] == numbers[cell]) return;
    for (int k = 0; k < unknowns; ++k) rows[numbers[cell] * unknowns + k] = cell * unknowns + k;
  }
};

struct ListRowsOfCells {
  const GlobalIndex* cells;
  int unknowns;
  GlobalIndex* rows;

  CAIRN_KERNEL void operator()(Index k) const { rows[k] = cells[k / unknowns] * unknowns + k % unknowns; }
};

struct KeyByRow {
  const Index* rows;
  std::uint64_t* keys;
  Index* places;

  CAIRN_KERNEL void operator()(Index k) const {
    keys[k] = rows[k];
    places[k] = k;
  }
};

// The first of the terms for a row takes them all, in a fixed order.
struct SubtractTerms {
  const std::uint64_t* sorted_rows;
  const Index* places;
  Index count;
  const double* terms;
  double* y;

  CAIRN_KERNEL void operator()(Index first) const {
    const std::uint64_t row = sorted_rows[first];
    if (first > 0 && sorted_rows[first - 1] == row) return;
    double sum = 0;
    for (Index k = first; k < count && sorted_rows[k] == row; ++k) sum += terms[places[k]];
    y[row] -= sum;
  }
};

}  // namespace cairn
