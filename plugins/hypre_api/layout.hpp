// How rows or columns are dealt to the ranks, in the caller's numbering.
#pragma once

#include <memory>

#include "parcsr/partition.hpp"
#include "plugins/hypre_api/rank_group.hpp"

namespace cairn::hypre_api {

class Layout {
 public:
  // Collective. `what` is "row" or "column".
  Layout(std::shared_ptr<const RankGroup> group, IndexRange own, const char* what);

  const RankGroup& group() const { return *group_; }
  IndexRange own() const { return own_; }
  IndexRange all() const { return partition_.all(); }
  // This rank's range if the first of all is numbered 0.
  IndexRange own_from_zero() const;

  // Each counts from the start of its range, and throws for an index outside it.
  Index local(GlobalIndex index) const { return place_in(own_, index, "this rank's"); }
  Index global(GlobalIndex index) const { return place_in(all(), index, "the"); }

 private:
  Index place_in(IndexRange range, GlobalIndex index, const char* whose) const {
    if (!range.holds(index)) refuse(range, index, whose);
    return static_cast<Index>(index - range.first);
  }
  [[noreturn]] void refuse(IndexRange range, GlobalIndex index, const char* whose) const;

  std::shared_ptr<const RankGroup> group_;
  const char* what_;
  IndexRange own_;
  Partition partition_;
};

inline IndexRange inclusive(HYPRE_BigInt first, HYPRE_BigInt last) { return {first, GlobalIndex{last} + 1}; }

void warn_of_skipped_rows();

// Writes the arguments `position` and `position` + 1.
void put_range(IndexRange range, HYPRE_BigInt* first, HYPRE_BigInt* last, int position);

}  // namespace cairn::hypre_api
