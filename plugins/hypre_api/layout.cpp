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

Layout::Layout(std::shared_ptr<const RankGroup> group, IndexRange own, const char* what)
    : group_(std::move(group)), what_(what), own_(own), partition_(partition_of(group_->ranks(), own)) {
  group_->ranks().together([&] {
    if (own.size() < 0 || (own.size() > 0 && own.first != partition_.first())) {
      throw Error(Status::invalid_input, "rank ", group_->ranks().rank(), " claims ", what, "s ", own.first, " to ",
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

void Layout::refuse(IndexRange range, GlobalIndex index, const char* whose) const {
  throw Error(Status::invalid_input, what_, " ", index, " is not among ", whose, " ", what_, "s, ", range.first, " to ",
              range.end - 1);
}

void warn_of_skipped_rows() {
  warn_once(
      "SetValues leaves out the rows that a rank does not own, as hypre does on the host; AddToValues reaches other "
      "ranks");
}

void put_range(IndexRange range, HYPRE_BigInt* first, HYPRE_BigInt* last, int position) {
  argument(first, position) = static_cast<HYPRE_BigInt>(range.first);
  argument(last, position + 1) = static_cast<HYPRE_BigInt>(range.end - 1);
}

}  // namespace cairn::hypre_api
