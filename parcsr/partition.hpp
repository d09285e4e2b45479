// How consecutive global indices are dealt to ranks. Few ranks all know every run. Of many, each knows its own alone,
// and looks up other owners.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "parcsr/index_range.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

class Partition {
 public:
  Partition() = default;
  // Collective. The indices start at `origin`.
  Partition(const Communicator& ranks, Count local_size, GlobalIndex origin = 0);
  // For few ranks that all know each one's size. It sends no message.
  static Partition of_sizes(const Communicator& ranks, const std::vector<Count>& sizes, GlobalIndex origin);

  GlobalIndex first() const { return own_.first; }
  GlobalIndex end() const { return own_.end; }
  Index local_size() const { return static_cast<Index>(own_.size()); }
  GlobalIndex global_size() const { return all_.size(); }
  IndexRange own() const { return own_; }
  IndexRange all() const { return all_; }
  // How many ranks own some.
  int active_ranks() const { return active_ranks_; }
  // The rank that owns all, if there is one.
  std::optional<int> sole_owner() const { return sole_owner_; }

  // The same on all ranks, with no message.
  bool operator==(const Partition& other) const {
    return all_.first == other.all_.first && all_.end == other.all_.end && fingerprint_ == other.fingerprint_;
  }

  // Collective; each rank asks what it likes. The whole run of each rank that owns some of `wanted`, in rank order.
  std::vector<Segment> owners(const Communicator& ranks, IndexRange wanted) const;
  // Collective. Cuts ascending indices into one run for each rank that owns some.
  std::vector<Segment> segments(const Communicator& ranks, const std::vector<GlobalIndex>& indices) const;
  // Collective. The first index of each rank in `asked`. `askers` are those that name this one.
  std::vector<GlobalIndex> firsts_of(const Communicator& ranks, const std::vector<Segment>& asked,
                                     const std::vector<Segment>& askers) const;

 private:
  // Over the ranks: sizes, active ranks, their numbers, and the two halves of the fingerprint.
  using Sums = std::array<Count, 5>;

  Partition(IndexRange own, GlobalIndex origin, const Sums& sums);
  static Sums share_of(int rank, Count size);

  // At least the owners that `ask` names to a directory.
  template <class Ask>
  std::vector<Segment> look_up(const Communicator& ranks, const Ask& ask) const;

  IndexRange own_, all_;
  int active_ranks_ = 0;
  std::optional<int> sole_owner_;
  std::array<Count, 2> fingerprint_{};                // sums of hashes of each rank and its size, with 64 bits in all
  std::shared_ptr<const std::vector<Segment>> runs_;  // of the ranks that own some; null if the ranks are many
};

}  // namespace cairn
