// Messages that leave from the back end's own memory. The emulator stands in for a GPU whose buffers MPI takes.
#include "solver/solver.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/emulator/runtime.hpp"

namespace cairn {
namespace {

// The context has a pool, which hands out memory again while queued work still uses it.
Numbers solution(const HostMatrix& a, const Numbers& b, const Options& options, bool uses_device_buffers) {
  const auto ranks = std::make_shared<WorldCommunicator>();
  ranks->use_device_buffers(uses_device_buffers);
  Context context(std::make_shared<emulator::EmulatorRuntime>(4, emulator::Order::forward), ranks);
  Solver solver(context, options);
  solver.setup(std::make_shared<ParCsr>(scatter(context, a)));
  const Array<double> own_b = upload(context, local_part(b, deal(*ranks, a.height())));
  const Array<double> x = zeros<double>(context, own_b.size());
  solver.solve(own_b, x);
  return gather(*ranks, download(context, x));
}

TEST(DeviceBuffersInTheEmulator, GiveTheBitsOfPinnedOnes) {
  if (world()->alone()) GTEST_SKIP() << "one rank sends nothing";
  const HostMatrix a = laplacian(24);
  const Numbers b = random_vector(a.height(), 5);
  for (const auto& [name, value] :
       {OptionValues::value_type{"aggressive_levels", "1"}, {"coarsening", "aggregation"}, {"restriction", "air"}}) {
    SCOPED_TRACE(name);
    Options options;
    options.set(name, value);
    options.max_coarse_rows = 10;
    options.gather_rows = 16;
    const Numbers x = solution(a, b, options, true);
    EXPECT_LE(norm(b - a * x), 1.001e-8 * norm(b));
    EXPECT_EQ(x, solution(a, b, options, false));
  }
}

}  // namespace
}  // namespace cairn
