#include "parcsr/partition.hpp"

#include <algorithm>
#include <cstdint>
#include <set>

namespace cairn {
namespace {

// The finaliser of SplitMix64.
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

bool meets(const Segment& run, IndexRange range) {
  return std::max(run.first, range.first) < std::min(run.first + run.count, range.end);
}

std::vector<Segment> each_with(std::vector<Segment> partners, Count count) {
  for (Segment& partner : partners) partner = {partner.rank, 0, count};
  return partners;
}

std::vector<Segment> back_to_back(std::vector<Segment> partners, const std::vector<Count>& counts) {
  Count first = 0;
  for (std::size_t k = 0; k < partners.size(); first += counts[k++]) partners[k] = {partners[k].rank, first, counts[k]};
  return partners;
}

// The assumed partition of Baker, Falgout and Yang. The indices are cut into equal pages, as many as there are owners,
// so any rank can compute which rank keeps the list of a page's owners.
class Directory {
 public:
  Directory(const Communicator& ranks, const Partition& partition)
      : ranks_(ranks),
        own_{ranks.rank(), partition.first(), partition.own().size()},
        origin_(partition.all().first),
        pages_(std::max(partition.active_ranks(), 1)),
        page_size_(partition.global_size() / pages_ + 1) {
    ask_about(partition.own());
  }

  IndexRange page_around(GlobalIndex index) const { return page(page_of(index)); }

  void ask_about(IndexRange range) {
    if (range.size() <= 0) return;
    for (Count number = page_of(range.first); number <= page_of(range.end - 1); ++number) {
      keepers_.insert(static_cast<int>(number * ranks_.size() / pages_));
    }
  }

  // Collective. At least the owners that were asked about, in rank order. Each rank tells its own run to the keepers
  // that it asks, which is how they learn their pages.
  std::vector<Segment> look_up() const {
    std::vector<Segment> keepers;
    for (const int keeper : keepers_) {
      if (keeper != ranks_.rank()) keepers.push_back({keeper, 0, 1});
    }
    const std::vector<Segment> askers = ranks_.announce(keepers);
    std::vector<Segment> listed(askers.size() + 1, own_);
    ranks_.exchange(&own_, keepers, listed.data(), askers, sizeof(Segment));
    const IndexRange kept = page((ranks_.rank() * pages_ + ranks_.size() - 1) / ranks_.size());
    listed.erase(std::remove_if(listed.begin(), listed.end(), [&](const Segment& run) { return !meets(run, kept); }),
                 listed.end());

    const auto length = static_cast<Count>(listed.size());
    std::vector<Count> lengths(keepers.size(), 1);
    ranks_.exchange(&length, each_with(askers, 1), lengths.data(), back_to_back(keepers, lengths), sizeof(Count));
    const std::vector<Segment> replies = back_to_back(keepers, lengths);
    std::vector<Segment> found(replies.empty() ? 0 : replies.back().first + replies.back().count);
    ranks_.exchange(listed.data(), each_with(askers, length), found.data(), replies, sizeof(Segment));

    found.insert(found.end(), listed.begin(), listed.end());
    std::sort(found.begin(), found.end(), [](const Segment& a, const Segment& b) { return a.rank < b.rank; });
    const auto alike = [](const Segment& a, const Segment& b) { return a.rank == b.rank; };
    found.erase(std::unique(found.begin(), found.end(), alike), found.end());
    return found;
  }

 private:
  Count page_of(GlobalIndex index) const { return (index - origin_) / page_size_; }
  IndexRange page(Count number) const { return {origin_ + number * page_size_, origin_ + (number + 1) * page_size_}; }

  const Communicator& ranks_;
  Segment own_;
  GlobalIndex origin_;
  Count pages_, page_size_;
  std::set<int> keepers_;
};

}  // namespace

Partition::Sums Partition::share_of(int rank, Count size) {
  const std::uint64_t hash = mix(mix(rank + 1) + size);
  return {size, size > 0 ? 1 : 0, size > 0 ? rank : 0, static_cast<Count>(hash >> 32),
          static_cast<Count>(hash & 0xffffffffU)};
}

Partition::Partition(IndexRange own, GlobalIndex origin, const Sums& sums)
    : own_(own),
      all_{origin, origin + sums[0]},
      active_ranks_(static_cast<int>(sums[1])),
      fingerprint_{sums[3], sums[4]} {
  if (active_ranks_ == 1) sole_owner_ = static_cast<int>(sums[2]);
}

Partition::Partition(const Communicator& ranks, Count local_size, GlobalIndex origin) {
  if (ranks.are_few()) {
    std::vector<Count> sizes(ranks.size());
    sizes[ranks.rank()] = local_size;
    ranks.all_reduce(sizes.data(), ranks.size(), Communicator::Reduction::sum);
    *this = of_sizes(ranks, sizes, origin);
  } else {
    Sums sums = share_of(ranks.rank(), local_size);
    const GlobalIndex first = origin + ranks.scan(sums.data(), sums.size());
    *this = Partition({first, first + local_size}, origin, sums);
  }
}

Partition Partition::of_sizes(const Communicator& ranks, const std::vector<Count>& sizes, GlobalIndex origin) {
  Sums sums{};
  IndexRange own;
  std::vector<Segment> runs;
  for (int rank = 0; rank < ranks.size(); ++rank) {
    const GlobalIndex first = origin + sums[0];
    if (rank == ranks.rank()) own = {first, first + sizes[rank]};
    if (sizes[rank] > 0) runs.push_back({rank, first, sizes[rank]});
    const Sums share = share_of(rank, sizes[rank]);
    std::transform(sums.begin(), sums.end(), share.begin(), sums.begin(), std::plus<>());
  }
  Partition partition(own, origin, sums);
  partition.runs_ = std::make_shared<const std::vector<Segment>>(std::move(runs));
  return partition;
}

template <class Ask>
std::vector<Segment> Partition::look_up(const Communicator& ranks, const Ask& ask) const {
  if (runs_) return *runs_;
  Directory directory(ranks, *this);
  ask(directory);
  return directory.look_up();
}

std::vector<Segment> Partition::owners(const Communicator& ranks, IndexRange wanted) const {
  std::vector<Segment> runs = look_up(ranks, [&](Directory& directory) {
    directory.ask_about({std::max(wanted.first, all_.first), std::min(wanted.end, all_.end)});
  });
  runs.erase(std::remove_if(runs.begin(), runs.end(), [&](const Segment& run) { return !meets(run, wanted); }),
             runs.end());
  return runs;
}

std::vector<Segment> Partition::segments(const Communicator& ranks, const std::vector<GlobalIndex>& indices) const {
  const auto place_of = [&](GlobalIndex index) -> Count {
    return std::lower_bound(indices.begin(), indices.end(), index) - indices.begin();
  };
  const auto ask = [&](Directory& directory) {
    for (std::size_t k = 0; k < indices.size(); k = place_of(directory.page_around(indices[k]).end)) {
      directory.ask_about({indices[k], indices[k] + 1});
    }
  };
  std::vector<Segment> runs;
  for (const Segment& owner : look_up(ranks, ask)) {
    const Count first = place_of(owner.first), end = place_of(owner.first + owner.count);
    if (first < end) runs.push_back({owner.rank, first, end - first});
  }
  return runs;
}

std::vector<GlobalIndex> Partition::firsts_of(const Communicator& ranks, const std::vector<Segment>& asked,
                                              const std::vector<Segment>& askers) const {
  std::vector<GlobalIndex> firsts(asked.size());
  if (!runs_) {
    const std::vector<Segment> replies = back_to_back(asked, std::vector<Count>(asked.size(), 1));
    ranks.exchange(&own_.first, each_with(askers, 1), firsts.data(), replies, sizeof(GlobalIndex));
    return firsts;
  }
  std::transform(asked.begin(), asked.end(), firsts.begin(), [&](const Segment& partner) {
    const auto run = std::partition_point(runs_->begin(), runs_->end(),
                                          [&](const Segment& other) { return other.rank < partner.rank; });
    return run == runs_->end() ? all_.end : run->first;
  });
  return firsts;
}

}  // namespace cairn
