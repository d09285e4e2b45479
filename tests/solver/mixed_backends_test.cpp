// Ranks of which only some have a GPU, as `auto` gives them on unlike nodes.
#include "solver/solver.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class BesideAHostRank : public OnEachBackend {};
CAIRN_ON_EACH_BACKEND(BesideAHostRank);

TEST_P(BesideAHostRank, TheRanksChooseAlikeAndSolve) {
  const auto mixed = make_test_context(world()->rank() == 1 ? test_backends().front() : GetParam());
  mixed->compare_backends();
  // On a GPU it is large enough for every choice that depends on the back end.
  const HostMatrix a = laplacian(on_gpu() ? 450 : 24);
  const Numbers b = random_vector(a.height(), 5);
  Solver solver(*mixed, {});
  solver.setup(std::make_shared<ParCsr>(scatter(*mixed, a)));
  const Array<double> own_b = upload(*mixed, local_part(b, deal(*world(), a.height())));
  const Array<double> x = zeros<double>(*mixed, own_b.size());
  solver.solve(own_b, x);
  EXPECT_LE(norm(b - a * gather(*world(), download(*mixed, x))), 1.001e-8 * norm(b));
  EXPECT_EQ(solver.effective_options().max_coarse_rows, on_gpu() && world()->alone() ? 512 : 128);
}

}  // namespace
}  // namespace cairn
