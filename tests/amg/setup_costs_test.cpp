// What a setup on several ranks costs in memory and in communication. The drivers decide both, so the host shows them.
#include "amg/hierarchy.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

// Of all ranks together, with the matrix.
double peak_bytes(const HostMatrix& a, const std::shared_ptr<const Communicator>& ranks, const Options& options) {
  const auto context = make_test_context(test_backends().front(), ranks);
  const ParCsr stored = scatter(*context, a);
  const Hierarchy hierarchy(*context, stored, options);
  return ranks->sum(static_cast<double>(context->pool().peak_bytes()));
}

class SetupCosts : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (world()->alone()) GTEST_SKIP() << "these are the costs of having several ranks";
  }

  static int aggressive_levels() { return GetParam(); }
  static Options options() {
    Options options;
    options.aggressive_levels = aggressive_levels();
    return options;
  }
};
INSTANTIATE_TEST_SUITE_P(AggressiveLevels, SetupCosts, ::testing::Values(0, 1));

TEST_P(SetupCosts, RanksNeedLittleMoreMemoryThanOne) {
  const HostMatrix a = laplacian(200);
  EXPECT_LE(peak_bytes(a, world(), options()), 1.25 * peak_bytes(a, std::make_shared<Communicator>(), options()));
}

TEST(SetupCostsOfBlocks, RanksNeedLittleMoreMemoryThanOne) {
  if (world()->alone()) GTEST_SKIP() << "these are the costs of having several ranks";
  Options options;
  options.coarsening = CoarseningMethod::aggregation;
  options.unknowns_per_node = 2;
  const HostMatrix a = laplacian(240);
  EXPECT_LE(peak_bytes(a, world(), options), 1.25 * peak_bytes(a, std::make_shared<Communicator>(), options));
}

TEST_P(SetupCosts, ALevelTakesFewExchangesReductionsAndWaits) {
  const auto counter = std::make_shared<CountingCommunicator>();
  const auto context = make_test_context(test_backends().front(), counter);
  const ParCsr a = scatter(*context, laplacian(100));
  counter->counts = {};
  const Count waits = context->runtime().progress().waits();
  const Hierarchy hierarchy(*context, a, options());

  // An aggressive level splits twice.
  Count spread = aggressive_levels(), gathered = 0;
  for (const LevelReport& level : hierarchy.levels()) ++(level.active_ranks > 1 ? spread : gathered);
  ASSERT_GE(spread, 3);
  EXPECT_LE(counter->counts.exchanges, 25 * spread + 8);
  EXPECT_LE(counter->counts.reductions, 6 * spread + 2 * gathered + 8);
  EXPECT_LE(context->runtime().progress().waits() - waits, 30 * spread + 12 * gathered);
}

}  // namespace
}  // namespace cairn
