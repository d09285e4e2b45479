#include "plugins/hypre_api/layout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cairn::hypre_api {

Layout::Layout(std::shared_ptr<const Team> team, IndexRange own, const char* what)
    : team_(std::move(team)), what_(what), own_(own), ends_(team_->ranks().all_gather(own.end)) {
  const std::vector<GlobalIndex> firsts = team_->ranks().all_gather(own.first);
  // An empty range may lie anywhere.
  const auto lowest = std::mismatch(firsts.begin(), firsts.end(), ends_.begin()).first;
  all_.first = all_.end = lowest == firsts.end() ? 0 : *lowest;
  for (std::size_t rank = 0; rank < ends_.size(); ++rank) {
    const IndexRange range{firsts[rank], ends_[rank]};
    if (range.size() < 0 || (range.size() > 0 && range.first != all_.end)) {
      throw Error(Status::invalid_input, "rank ", rank, " claims ", what, "s ", range.first, " to ", range.end - 1,
                  ", but ranges must ascend without gap or overlap, and the next ", what, " is ", all_.end);
    }
    ends_[rank] = all_.end += range.size();
  }
  using Limits = std::numeric_limits<HYPRE_BigInt>;
  if (all_.first < Limits::min() || all_.end - 1 > Limits::max() || all_.size() > Limits::max()) {
    throw Error(Status::too_large, what, "s ", all_.first, " to ", all_.end - 1, " do not fit HYPRE_BigInt");
  }
}

IndexRange Layout::own_from_zero() const {
  const GlobalIndex end = ends_[team_->ranks().rank()] - all_.first;
  return {end - own_.size(), end};
}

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
  std::stable_sort(outbox.begin(), outbox.end(), [](const FileEntry& a, const FileEntry& b) { return a.row < b.row; });
  std::vector<Segment> sends;
  for (std::size_t k = 0; k < outbox.size(); ++k) {
    const auto owner = static_cast<int>(std::upper_bound(ends_.begin(), ends_.end(), outbox[k].row) - ends_.begin());
    if (sends.empty() || sends.back().rank != owner) sends.push_back({owner, static_cast<Count>(k), 0});
    ++sends.back().count;
  }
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
