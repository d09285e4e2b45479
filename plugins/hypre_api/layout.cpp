#include "plugins/hypre_api/layout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cairn::hypre_api {

namespace {

// An empty range may lie anywhere.
Partition partition_of(const Communicator& ranks, IndexRange own) {
  const Count size = std::max<Count>(own.size(), 0);
  const bool lowest = ranks.sum_before(size) == 0 && size > 0;
  return {ranks, size, ranks.sum<Count>(lowest ? own.first : 0)};
}

}  // namespace

Layout::Layout(std::shared_ptr<const Team> team, IndexRange own, const char* what)
    : team_(std::move(team)), what_(what), own_(own), partition_(partition_of(team_->ranks(), own)) {
  team_->ranks().together([&] {
    if (own.size() < 0 || (own.size() > 0 && own.first != partition_.first())) {
      throw Error(Status::invalid_input, "rank ", team_->ranks().rank(), " claims ", what, "s ", own.first, " to ",
                  own.end - 1, ", but ranges must ascend without gap or overlap, and the next ", what, " is ",
                  partition_.first());
    }
  });
  using Limits = std::numeric_limits<HYPRE_BigInt>;
  if (all().first < Limits::min() || all().end - 1 > Limits::max() || all().size() > Limits::max()) {
    throw Error(Status::too_large, what, "s ", all().first, " to ", all().end - 1, " do not fit HYPRE_BigInt");
  }
}

IndexRange Layout::own_from_zero() const { return {partition_.first() - all().first, partition_.end() - all().first}; }

Index Layout::place_in(IndexRange range, GlobalIndex index, const char* whose) const {
  if (!range.holds(index)) {
    throw Error(Status::invalid_input, what_, " ", index, " is not among ", whose, " ", what_, "s, ", range.first,
                " to ", range.end - 1);
  }
  return static_cast<Index>(index - range.first);
}

void Layout::post(const FileEntry& entry, Update update, std::vector<FileEntry>& outbox) const {
  global(entry.row);
  if (update == Update::add) return outbox.push_back(entry);
  warn_once("SetValues leaves out another rank's rows, as hypre does on the host; AddToValues reaches them");
}

std::vector<FileEntry> Layout::deliver(std::vector<FileEntry> outbox) const {
  if (!team_->ranks().any(!outbox.empty())) return {};
  std::stable_sort(outbox.begin(), outbox.end(), [](const FileEntry& a, const FileEntry& b) { return a.row < b.row; });
  std::vector<GlobalIndex> rows(outbox.size());
  std::transform(outbox.begin(), outbox.end(), rows.begin(), [](const FileEntry& entry) { return entry.row; });
  const std::vector<Segment> sends = partition_.segments(team_->ranks(), rows);
  const std::vector<Segment> receives = team_->ranks().announce(sends);
  std::vector<FileEntry> inbox(receives.empty() ? 0 : receives.back().first + receives.back().count);
  team_->ranks().exchange(outbox.data(), sends, inbox.data(), receives, sizeof(FileEntry));
  return inbox;
}

void put_range(IndexRange range, HYPRE_BigInt* first, HYPRE_BigInt* last, int position) {
  argument(first, position) = static_cast<HYPRE_BigInt>(range.first);
  argument(last, position + 1) = static_cast<HYPRE_BigInt>(range.end - 1);
}

}  // namespace cairn::hypre_api
