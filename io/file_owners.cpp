#include "io/file_owners.hpp"

namespace cairn {

RowOwners::RowOwners(const Communicator& ranks, GlobalIndex size, int block_size)
    : ranks_(ranks),
      size_(size),
      block_size_(block_size),
      own_(even_share(size, block_size, ranks.rank(), ranks.size())) {}

RowOwners::RowOwners(const Communicator& ranks, Index local_size)
    : ranks_(ranks),
      partition_(Partition(ranks, local_size)),
      size_(partition_->global_size()),
      own_{partition_->first(), partition_->end()} {}

std::vector<Segment> RowOwners::even_segments(const std::vector<GlobalIndex>& rows) const {
  std::vector<Segment> runs;
  int rank = 0;
  for (auto run = rows.begin(); run != rows.end(); ++rank) {
    const auto next = std::lower_bound(run, rows.end(), even_share(size_, block_size_, rank, ranks_.size()).end);
    if (next != run) runs.push_back({rank, run - rows.begin(), next - run});
    run = next;
  }
  return runs;
}

RowOwners::Trade RowOwners::plan_trade(const std::vector<GlobalIndex>& rows) const {
  Trade trade;
  for (const Segment& run : partition_ ? partition_->segments(ranks_, rows) : even_segments(rows)) {
    if (run.rank == ranks_.rank()) {
      trade.kept = {run.first, run.first + run.count};
    } else {
      trade.sends.push_back(run);
    }
  }
  trade.receives = ranks_.announce(trade.sends);
  trade.arriving = trade.kept.size();
  for (Segment& receive : trade.receives) {
    trade.arriving += receive.count;
    if (receive.rank < ranks_.rank()) {
      trade.kept_place += receive.count;
    } else {
      receive.first += trade.kept.size();
    }
  }
  return trade;
}

}  // namespace cairn
