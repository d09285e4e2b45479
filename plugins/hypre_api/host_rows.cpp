#include "plugins/hypre_api/host_rows.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cairn::hypre_api {

double* HostRows::find(Index row, Index column) {
  const auto start = stored_.columns.begin(), end = start + stored_.offsets[row + 1];
  const auto place = std::lower_bound(start + stored_.offsets[row], end, column);
  return place != end && *place == column ? &stored_.values[place - start] : nullptr;
}

void HostRows::put(Index row, Index column, double value, Update update) {
  if (double* entry = find(row, column)) {
    *entry = update == Update::add ? *entry + value : value;
  } else {
    waiting_.push_back({static_cast<std::uint32_t>(row), update == Update::add, column, value});
    grown_ = true;
  }
}

void HostRows::fill(double value) {
  merge();
  std::fill(stored_.values.begin(), stored_.values.end(), value);
}

double HostRows::get(Index row, Index column) {
  merge();
  const double* entry = find(row, column);
  return entry != nullptr ? *entry : 0;
}

const HostRows::Csr& HostRows::csr() {
  merge();
  return stored_;
}

// Both sorts are stable, so the changes to an entry keep their order.
void HostRows::merge() {
  if (waiting_.empty()) return;
  const auto rows = static_cast<std::uint32_t>(stored_.offsets.size() - 1);
  std::vector<Count> next(rows + 1);
  for (const Change& change : waiting_) ++next[change.row + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Count> by_row(waiting_.size());
  for (std::size_t k = 0; k < waiting_.size(); ++k) by_row[next[waiting_[k].row]++] = static_cast<Count>(k);

  Csr merged{{0}, {}, {}};
  std::vector<Change> changes;
  const auto by_column = [](const Change& a, const Change& b) { return a.column < b.column; };
  for (std::uint32_t row = 0; row < rows; ++row) {
    changes.clear();
    for (Count k = stored_.offsets[row]; k < stored_.offsets[row + 1]; ++k) {
      changes.push_back({row, false, static_cast<Index>(stored_.columns[k]), stored_.values[k]});
    }
    for (Count k = row == 0 ? 0 : next[row - 1]; k < next[row]; ++k) changes.push_back(waiting_[by_row[k]]);
    if (!std::is_sorted(changes.begin(), changes.end(), by_column)) {
      std::stable_sort(changes.begin(), changes.end(), by_column);
    }
    for (std::size_t k = 0; k < changes.size(); ++k) {
      if (k == 0 || changes[k].column != changes[k - 1].column) {
        merged.columns.push_back(changes[k].column);
        merged.values.push_back(0);
      }
      merged.values.back() = changes[k].adds ? merged.values.back() + changes[k].value : changes[k].value;
    }
    merged.offsets.push_back(static_cast<Count>(merged.columns.size()));
  }
  stored_ = std::move(merged);
  waiting_ = std::vector<Change>();
}

}  // namespace cairn::hypre_api
