#pragma once

#include "device/kernel.hpp"

namespace cairn {

// For each row of one part. Lists two triplets for each of its entries.
struct ListBlockEntries {
  const GlobalIndex *offsets, *columns;
  const double* values;
  GlobalIndex first_row;
  bool imaginary;
  GlobalIndex *listed_rows, *listed_columns;
  double* listed_values;

  CAIRN_KERNEL void operator()(Index row) const {
    for (GlobalIndex k = offsets[row]; k < offsets[row + 1]; ++k) {
      for (int half = 0; half < 2; ++half) {
        listed_rows[2 * k + half] = 2 * (first_row + row) + half;
        listed_columns[2 * k + half] = 2 * columns[k] + (imaginary ? 1 - half : half);
        listed_values[2 * k + half] = imaginary && half == 0 ? -values[k] : values[k];
      }
    }
  }
};

}  // namespace cairn
