// Which rank gets each row of a file, and the way of the entries there.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "parcsr/index_range.hpp"
#include "parcsr/partition.hpp"

namespace cairn {

class RowOwners {
 public:
  // An even share for each. The size may be any that a header claims.
  RowOwners(const Communicator& ranks, GlobalIndex size, int block_size);
  // Collective.
  RowOwners(const Communicator& ranks, Index local_size);

  GlobalIndex size() const { return size_; }
  IndexRange own() const { return own_; }

  // Collective. Trades `entries`, which have a `row`, for all that lie in this rank's rows. Those of one row come in
  // the order of the ranks that had them, and from one rank in the order in which it had them.
  template <class Entry>
  void deliver(std::vector<Entry>& entries) const {
    if (ranks_.alone()) return;
    std::vector<GlobalIndex> rows;
    ranks_.together([&] {
      std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.row < b.row; });
      for (const Entry& entry : entries) rows.push_back(entry.row);
    });
    const Trade trade = plan_trade(rows);
    std::vector<Entry> arrived;
    ranks_.together([&] { arrived.resize(trade.arriving); });
    std::copy_n(entries.begin() + trade.kept.first, trade.kept.size(), arrived.begin() + trade.kept_place);
    ranks_.exchange(entries.data(), trade.sends, arrived.data(), trade.receives, sizeof(Entry));
    entries.swap(arrived);
  }

 private:
  struct Trade {
    std::vector<Segment> sends, receives;
    IndexRange kept;
    Count kept_place = 0, arriving = 0;  // with those kept
  };

  // Collective. The rows ascend.
  Trade plan_trade(const std::vector<GlobalIndex>& rows) const;
  std::vector<Segment> even_segments(const std::vector<GlobalIndex>& rows) const;

  const Communicator& ranks_;
  std::optional<Partition> partition_;
  GlobalIndex size_;
  int block_size_ = 1;
  IndexRange own_;
};

}  // namespace cairn
