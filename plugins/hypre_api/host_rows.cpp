#include "plugins/hypre_api/host_rows.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cairn::hypre_api {

HostRows::HostRows(Csr stored) : rows_(stored.offsets.size() - 1), stored_(std::move(stored)) {
  if (stored_.columns.empty()) stored_.offsets.resize(1);
}

void HostRows::extend_to(std::size_t rows) { stored_.offsets.resize(rows + 1, stored_.offsets.back()); }

double* HostRows::find(Index row, Index column) {
  if (static_cast<std::size_t>(row) + 1 >= stored_.offsets.size()) return nullptr;
  const auto start = stored_.columns.begin(), end = start + stored_.offsets[row + 1];
  const auto place = std::lower_bound(start + stored_.offsets[row], end, column);
  return place != end && *place == column ? &stored_.values[place - start] : nullptr;
}

// Most programs give their rows in order, and then nothing needs a merge. A place that is refused once stays refused
// until the merge, so its changes keep their order.
bool HostRows::store_at_end(Index row, Index column, double value) {
  constexpr Count most_shifted = 256;  // keeps a long row in falling order from taking quadratic time
  const auto rows = static_cast<std::size_t>(row) + 1;
  if (rows + 1 < stored_.offsets.size()) return false;
  extend_to(rows);
  const Count end = stored_.offsets.back();
  Count place = end;
  for (; place > stored_.offsets[row] && stored_.columns[place - 1] > column; --place) {
    if (end - place == most_shifted) return false;
  }
  stored_.columns.insert(stored_.columns.begin() + place, column);
  stored_.values.insert(stored_.values.begin() + place, value);
  ++stored_.offsets.back();
  return true;
}

void HostRows::put(Index row, Index column, double value, Update update) {
  if (double* entry = find(row, column)) {
    *entry = update == Update::add ? *entry + value : value;
    return;
  }
  grown_ = true;
  if (store_at_end(row, column, value)) return;
  waiting_.push_back({static_cast<std::uint32_t>(row), update == Update::add, column, value});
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
  extend_to(rows_);
  return stored_;
}

// Both sorts are stable, so the changes to an entry keep their order.
void HostRows::merge() {
  if (waiting_.empty()) return;
  extend_to(rows_);
  const auto rows = static_cast<std::uint32_t>(rows_);
  std::vector<Count> next(rows + 1);
  for (const Change& change : waiting_) ++next[change.row + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Count> by_row(waiting_.size());
  for (std::size_t k = 0; k < waiting_.size(); ++k) by_row[next[waiting_[k].row]++] = static_cast<Count>(k);

  Csr merged{{0}, {}, {}};
  merged.columns.reserve(stored_.columns.size() + waiting_.size());
  merged.values.reserve(stored_.values.size() + waiting_.size());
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
