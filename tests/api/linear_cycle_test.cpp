// What a Krylov method that Cairn cannot see may assume of cairn_solver_apply and of its transpose.
#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

const std::vector<Settings> methods = {
    {},
    {{"cycle", "w"}, {"down_sweeps", "2"}, {"up_sweeps", "0"}},
    {{"cycle", "f"}, {"smoother", "chebyshev"}},
    {{"restriction", "air"}},
    {{"smoother", "gauss_seidel"}, {"sweep_direction", "forward"}, {"sweep_order", "fc"}},
    {{"smoother", "two_stage_gauss_seidel"}, {"coarse_solver", "smoother"}},
    {{"smoother", "block_jacobi"}, {"unknowns_per_node", "3"}, {"coarsening", "aggregation"}},
    {{"smoother", "ilu"}},
    {{"max_levels", "2"}},
    {{"preconditioner", "ilu"}, {"unknowns_per_node", "3"}},
    {{"preconditioner", "jacobi"}}};

class LinearCycle : public ApiTest {
 protected:
  LinearCycle() { block = 3; }

  static HostMatrix sample(bool symmetric) { return shifted(graph_laplacian({600, 4, symmetric, 0.1}), 0.05); }

  template <class Check>
  void for_each_method(const HostMatrix& a, const Check& check) {
    const auto stored = matrix(a);
    for (Settings settings : methods) {
      for (const char* precision : {"mixed", "single", "double"}) {
        SCOPED_TRACE(concatenate(::testing::PrintToString(settings), ", ", precision));
        settings.insert(settings.end(), {{"max_coarse_rows", "12"}, {"precision", precision}});
        check(solver(stored.get(), settings).get());
      }
    }
  }

  Numbers transposed_cycle(cairn_solver* solver, const Numbers& r) const {
    const auto z = vector(r);
    EXPECT_SUCCESS(cairn_solver_apply_transposed(solver, vector(r).get(), z.get()));
    return values(z.get(), static_cast<Count>(r.size()));
  }

  void expect_adjoint(cairn_solver* solver) const {
    const Numbers image = cycle(solver, u);
    EXPECT_NEAR(dot(image, v), dot(u, transposed_cycle(solver, v)), 1e-12 * std::sqrt(dot(image, image) * dot(v, v)));
  }

  const Numbers u = random_vector(600, 1), v = random_vector(600, 2);
};
CAIRN_API_SUITE(LinearCycle, each_backend());

TEST_P(LinearCycle, AddsUpToTheLastDigits) {
  for_each_method(sample(false), [&](cairn_solver* m) {
    expect_near(cycle(m, u + scaled(v, 0.3)), cycle(m, u) + scaled(cycle(m, v), 0.3), 1e-12);
  });
}

TEST_P(LinearCycle, HasAnExactTranspose) {
  for (const bool symmetric : {true, false}) {
    for_each_method(sample(symmetric), [&](cairn_solver* m) { expect_adjoint(m); });
  }
}

TEST_P(LinearCycle, BothFormsFollowARefresh) {
  const HostMatrix a = sample(false);
  const auto stored = matrix(a);
  const auto m = solver(stored.get(), {{"refresh", "galerkin"}, {"max_coarse_rows", "12"}});
  const Numbers plain = cycle(m.get(), u), transposed = transposed_cycle(m.get(), u);
  EXPECT_SUCCESS(set_values(stored.get(), scaled(a, 2)));
  EXPECT_SUCCESS(cairn_solver_refresh(m.get()));
  expect_near(cycle(m.get(), u), scaled(plain, 0.5), 1e-12);
  expect_near(transposed_cycle(m.get(), u), scaled(transposed, 0.5), 1e-12);
}

TEST_P(LinearCycle, CprIsLinearAndSaysThatItHasNoTranspose) {
  const auto m = solver(matrix(sample(false)).get(), {{"preconditioner", "cpr"}, {"unknowns_per_node", "3"}});
  expect_near(cycle(m.get(), u + v), cycle(m.get(), u) + cycle(m.get(), v), 1e-12);
  expect_invalid(cairn_solver_apply_transposed(m.get(), vector(u).get(), vector(v).get()), "no transposed form");
}

}  // namespace
}  // namespace cairn::api
