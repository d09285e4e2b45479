// Owners that are looked up, against a table of all ranks.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "tests/support/contexts.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/matrices.hpp"

namespace cairn {
namespace {

using Runs = std::vector<std::tuple<int, Count, Count>>;

Runs as_runs(const std::vector<Segment>& segments) {
  Runs runs;
  for (const auto& [rank, first, count] : segments) runs.emplace_back(rank, first, count);
  return runs;
}

// Many ranks have nothing, and the others from one index to two billion.
template <class Check>
void for_each_partition(const Check& check) {
  std::mt19937_64 random(world()->rank());
  const ManyRanks many;
  for (int trial = 0; trial < 120; ++trial) {
    const auto size = static_cast<Count>(random() % 3 == 0 ? 0 : 1 + random() % (trial % 2 == 0 ? 9 : 2'000'000'000));
    const Partition partition(trial < 60 ? *world() : many, size, trial % 3 == 0 ? 0 : GlobalIndex{1} << 40);
    if (partition.global_size() == 0) continue;
    const auto any_index = [&] {
      return partition.all().first + static_cast<GlobalIndex>(random() % partition.global_size());
    };
    check(partition, bounds_of(*world(), partition), any_index);
  }
}

TEST(Partition, FindsTheOwnersOfARange) {
  for_each_partition([](const Partition& partition, const std::vector<GlobalIndex>& bounds, const auto& any_index) {
    const auto [first, last] = std::minmax({any_index(), any_index()});
    Runs expected;
    for (int rank = 0; rank < world()->size(); ++rank) {
      if (std::max(bounds[rank], first) >= std::min(bounds[rank + 1], last + 1)) continue;
      expected.emplace_back(rank, bounds[rank], bounds[rank + 1] - bounds[rank]);
    }
    EXPECT_EQ(as_runs(partition.owners(*world(), {first, last + 1})), expected);
  });
}

TEST(Partition, TellsWhereOtherRanksStart) {
  for_each_partition([](const Partition& partition, const std::vector<GlobalIndex>& bounds, const auto& /*any_index*/) {
    // Each rank asks all later ones.
    std::vector<Segment> earlier, later;
    for (int rank = 0; rank < world()->size(); ++rank) {
      if (rank != world()->rank()) (rank < world()->rank() ? earlier : later).push_back({rank, 0, 7});
    }
    EXPECT_EQ(partition.firsts_of(*world(), later, earlier),
              std::vector<GlobalIndex>(bounds.begin() + world()->rank() + 1, bounds.end() - 1));
  });
}

TEST(Partition, CutsIndicesByOwner) {
  for_each_partition([](const Partition& partition, const std::vector<GlobalIndex>& bounds, const auto& any_index) {
    std::vector<GlobalIndex> indices(world()->rank() == 1 ? 0 : 7);
    std::generate(indices.begin(), indices.end(), any_index);
    std::sort(indices.begin(), indices.end());
    const auto below = [&](int rank) {
      return std::lower_bound(indices.begin(), indices.end(), bounds[rank]) - indices.begin();
    };
    Runs expected;
    for (int rank = 0; rank < world()->size(); ++rank) {
      if (below(rank + 1) > below(rank)) expected.emplace_back(rank, below(rank), below(rank + 1) - below(rank));
    }
    EXPECT_EQ(as_runs(partition.segments(*world(), indices)), expected);
  });
}

TEST(Partition, EqualsOnlyOneThatIsDealtAlike) {
  EXPECT_TRUE(deal(*world(), 100, Deal::growing) == deal(*world(), 100, Deal::growing));
  EXPECT_EQ(deal(*world(), 100, Deal::growing) == deal(*world(), 100), world()->alone());
  EXPECT_EQ(deal(*world(), 100, Deal::middle_rank).active_ranks(), 1);
}

TEST(Partition, KnowsASoleOwner) {
  const ManyRanks many;
  const auto all = world();
  const int last = all->size() - 1;
  for (const Communicator* ranks : std::vector<const Communicator*>{all.get(), &many}) {
    EXPECT_EQ(Partition(*ranks, ranks->rank() == last ? 5 : 0).sole_owner(), last);
    EXPECT_EQ(Partition(*ranks, 5).sole_owner().has_value(), ranks->alone());
    EXPECT_EQ(Partition(*ranks, 0).sole_owner(), std::nullopt);
  }
}

}  // namespace
}  // namespace cairn
