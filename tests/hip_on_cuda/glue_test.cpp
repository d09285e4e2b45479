// Executes the HIP runtime's glue on an NVIDIA card. rocPRIM, rocSPARSE and AMD's compiler take no part.
#include <gmock/gmock.h>

#include "device/gpu/vendors.hpp"
#include "solver/solver.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/numbers.hpp"

extern "C" std::vector<std::string> open_ranges;

namespace cairn {
namespace mapped_hip {
GpuVendor vendor();
}
namespace {

class HipGlue : public ::testing::Test {
 protected:
  void SetUp() override {
    const auto [count, obstacle] = mapped_hip::vendor().find_devices();
    if (count == 0) GTEST_SKIP() << obstacle;
    context_ = std::make_shared<Context>(mapped_hip::vendor().open(0), world());
  }

  std::shared_ptr<Context> context_;
};

TEST_F(HipGlue, SolvesWithGraphsTimersAndTheVendorsProducts) {
  const HostMatrix a = laplacian(64);
  const Numbers expected = random_vector(a.height(), 1);
  const Partition rows = deal(*world(), a.height());
  for (const auto& [name, value] : {std::pair{"timers", "off"}, {"timers", "on"}, {"provider", "vendor"}}) {
    Solver solver(*context_, {});
    solver.options().set(name, value);
    solver.setup(std::make_shared<ParCsr>(scatter(*context_, a)));
    const Array<double> x = zeros<double>(*context_, rows.local_size());
    solver.solve(upload(*context_, local_part(a * expected, rows)), x);
    expect_near(gather(*world(), download(*context_, x)), expected, 1e-5);
    EXPECT_EQ(solver.report().phases.empty(), !solver.options().timers);
  }
}

TEST_F(HipGlue, SurvivesARequestForTooMuch) {
  expect_error(Status::out_of_memory, "bytes were asked for", [&] { context_->pool().allocate(std::size_t{1} << 50); });
  EXPECT_THAT(download(*context_, zeros<double>(*context_, 3)), ::testing::ElementsAre(0, 0, 0));
}

TEST_F(HipGlue, HandsItsRangesToRoctx) {
  context_->runtime().push_range("outer");
  context_->runtime().push_range("inner");
  context_->runtime().pop_range();
  EXPECT_THAT(open_ranges, ::testing::ElementsAre("outer"));
  context_->runtime().pop_range();
}

}  // namespace
}  // namespace cairn
