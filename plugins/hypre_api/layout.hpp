// How rows or columns are dealt to the ranks, in the caller's numbering.
#pragma once

#include <memory>
#include <vector>

#include "parcsr/partition.hpp"
#include "parcsr/word_reader.hpp"
#include "plugins/hypre_api/team.hpp"

namespace cairn::hypre_api {

enum class Update { set, add };

class Layout {
 public:
  // Collective. `what` is "row" or "column".
  Layout(std::shared_ptr<const Team> team, IndexRange own, const char* what);

  const Team& team() const { return *team_; }
  IndexRange own() const { return own_; }
  IndexRange all() const { return partition_.all(); }
  // This rank's range if the first of all is numbered 0.
  IndexRange own_from_zero() const;

  // Each counts from the start of its range, and throws for an index outside it.
  Index local(GlobalIndex index) const { return place_in(own_, index, "this rank's"); }
  Index global(GlobalIndex index) const { return place_in(all(), index, "the"); }

  // Keeps an entry in another rank's row for deliver().
  void post(const FileEntry& entry, Update update, std::vector<FileEntry>& outbox) const;
  // Collective. Returns what the other ranks posted for this one, in their order.
  std::vector<FileEntry> deliver(std::vector<FileEntry> outbox) const;

 private:
  Index place_in(IndexRange range, GlobalIndex index, const char* whose) const;

  std::shared_ptr<const Team> team_;
  const char* what_;
  IndexRange own_;
  Partition partition_;
};

inline IndexRange inclusive(HYPRE_BigInt first, HYPRE_BigInt last) { return {first, GlobalIndex{last} + 1}; }

// Writes the arguments `position` and `position` + 1.
void put_range(IndexRange range, HYPRE_BigInt* first, HYPRE_BigInt* last, int position);

}  // namespace cairn::hypre_api
