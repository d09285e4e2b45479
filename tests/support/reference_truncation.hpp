// Truncation as cairn.h defines it, by sorting each row.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "tests/support/matrices.hpp"

namespace cairn {

inline HostRow truncated(const HostRow& row, double factor, int max_entries) {
  std::vector<std::pair<GlobalIndex, double>> ranking(row.begin(), row.end());
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](auto a, auto b) { return std::abs(a.second) > std::abs(b.second); });
  HostRow kept;
  double former_sum = 0, kept_sum = 0, kept_magnitudes = 0;
  for (const auto& [column, value] : ranking) {
    former_sum += value;
    const bool full = max_entries > 0 && static_cast<int>(kept.size()) == max_entries;
    if (full || std::abs(value) < factor * std::abs(ranking.front().second)) continue;
    kept[column] = value;
    kept_sum += value;
    kept_magnitudes += std::abs(value);
  }
  if (std::abs(kept_sum) > 1e-12 * kept_magnitudes) {
    for (auto& [column, value] : kept) value *= former_sum / kept_sum;
  }
  return kept;
}

inline HostMatrix truncated(HostMatrix matrix, double factor, int max_entries) {
  for (HostRow& row : matrix.rows) row = truncated(row, factor, max_entries);
  return matrix;
}

}  // namespace cairn
