// How consecutive global indices are dealt to ranks.
#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "utilities/communicator.hpp"

namespace cairn {

class Partition {
 public:
  Partition() = default;
  // Collective.
  Partition(const Communicator& ranks, Index local_size) : rank_(ranks.rank()) {
    std::vector<GlobalIndex> bounds = ranks.all_gather(local_size);
    bounds.insert(bounds.begin(), 0);
    std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
    bounds_ = std::make_shared<const std::vector<GlobalIndex>>(std::move(bounds));
  }

  GlobalIndex first() const { return bounds()[rank_]; }
  GlobalIndex end() const { return bounds()[rank_ + 1]; }
  Index local_size() const { return static_cast<Index>(end() - first()); }
  GlobalIndex global_size() const { return bounds().back(); }
  // Rank r owns the indices from bounds()[r] up to bounds()[r + 1].
  const std::vector<GlobalIndex>& bounds() const { return *bounds_; }

  bool operator==(const Partition& other) const { return bounds() == other.bounds(); }

  // Cuts ascending indices into one run for each rank that owns some.
  std::vector<Segment> segments(const std::vector<GlobalIndex>& indices) const {
    std::vector<Segment> runs;
    for (auto run = indices.begin(); run != indices.end();) {
      const auto bound = std::upper_bound(bounds().begin(), bounds().end(), *run);
      const auto next = std::lower_bound(run, indices.end(), *bound);
      runs.push_back({static_cast<int>(bound - bounds().begin()) - 1, run - indices.begin(), next - run});
      run = next;
    }
    return runs;
  }

 private:
  std::shared_ptr<const std::vector<GlobalIndex>> bounds_;
  int rank_ = 0;
};

}  // namespace cairn
