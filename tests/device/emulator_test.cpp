// The emulator earns its place by catching these mistakes, none of which shows on the host.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "device/launch.hpp"
#include "tests/device/probe_kernels.hpp"
#include "tests/support/contexts.hpp"

namespace cairn::probe {
namespace {

using emulator::Order;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Emulator : public ::testing::TestWithParam<Order> {
 protected:
  static constexpr int lanes = 32, rows = 3;

  Context& context() { return *context_; }
  double run(Fault fault) { return reduce(context(), rows, Misbehave{fault}, {whole_warp, Misbehave::scratch_bytes}); }

  void expect_caught(Fault fault, const char* message) {
    EXPECT_THAT([&] { run(fault); }, ThrowsMessage<Error>(HasSubstr(message)));
    EXPECT_EQ(run(Fault::none), rows * lanes * lanes) << "the next launch is affected";
  }

 private:
  std::shared_ptr<Context> context_ = make_test_context({"emulator", Backend::emulator, lanes, GetParam()});
};
INSTANTIATE_TEST_SUITE_P(, Emulator, ::testing::Values(Order::forward, Order::reverse, Order::shuffled));

TEST_P(Emulator, ExposesAMissingSync) {
  const Shape shape{whole_warp, lanes * sizeof(int)};
  EXPECT_EQ(reduce(context(), rows, ReadOthersScratch<true>{lanes}, shape), 0);
  EXPECT_GT(reduce(context(), rows, ReadOthersScratch<false>{lanes}, shape), 0);
}

TEST_P(Emulator, CatchesALaneThatLeavesEarly) { expect_caught(Fault::early_exit, "lane 2 reached the kernel's end"); }

TEST_P(Emulator, CatchesDifferentCollectives) { expect_caught(Fault::other_collective, "lane 2 reached count_before"); }

TEST_P(Emulator, CatchesOneCollectiveInTwoBranches) { expect_caught(Fault::other_branch, "lane 2 reached reduce"); }

TEST_P(Emulator, CatchesABroadcastFromTwoLanes) { expect_caught(Fault::scattered_broadcast, "must name one lane"); }

TEST_P(Emulator, CatchesAWritePastTheScratch) { expect_caught(Fault::past_scratch, "outside its 32 bytes"); }

TEST_P(Emulator, PoisonsEachRowsScratch) { EXPECT_TRUE(std::isnan(run(Fault::stale_scratch))); }

TEST_P(Emulator, PoisonsNewArrays) { EXPECT_TRUE(std::isnan(Array<double>(context(), 1)[0])); }

TEST_P(Emulator, ExposesAMissingWait) {
  const Array<double> first = zeros<double>(context(), 1);
  const std::unique_ptr<Event> between = context().runtime().mark();
  const Array<double> second = zeros<double>(context(), 1);
  EXPECT_TRUE(std::isnan(first[0]));
  between->wait();
  EXPECT_EQ(first[0], 0);
  EXPECT_TRUE(std::isnan(second[0]));
  context().runtime().synchronize();
  EXPECT_EQ(second[0], 0);
}

TEST_P(Emulator, RunsItemsInItsOrder) {
  constexpr Index count = 100;
  const Array<Index> turns(context(), count);
  reduce(context(), count, Race{zeros<Count>(context(), 1), turns, zeros<Index>(context(), 1)});
  const std::vector<Index> seen = download(context(), turns);
  EXPECT_EQ(std::is_sorted(seen.begin(), seen.end()), GetParam() == Order::forward);
  EXPECT_EQ(std::is_sorted(seen.rbegin(), seen.rend()), GetParam() == Order::reverse);
}

}  // namespace
}  // namespace cairn::probe
