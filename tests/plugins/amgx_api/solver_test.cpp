// What is kept of the settings, checked against residuals that the test computes itself.
#include <algorithm>
#include <cmath>
#include <fstream>

#include "tests/plugins/amgx_api/support.hpp"

namespace amgx_test {
namespace {

using testing::HasSubstr;

double norm_of(const Values& r, const std::string& kind, std::size_t first = 0, std::size_t stride = 1) {
  double norm = 0;
  for (std::size_t k = first; k < r.size(); k += stride) {
    norm = kind == "LMAX" ? std::max(norm, std::abs(r[k]))
           : kind == "L2" ? std::hypot(norm, r[k])
                          : norm + std::abs(r[k]);
  }
  return norm;
}

const std::string watched = "solver=PCG, monitor_residual=1, ";

TEST(Convergence, EachNormOfEachComponentFallsFromTheFirstGuess) {
  const Problem p(2);
  for (const std::string kind : {"L1", "L2", "LMAX"}) {
    const Handles h(watched + "convergence=RELATIVE_INI_CORE; tolerance=1e-5; norm=" + kind);
    h.upload(p);
    Values guess = p.own_part(p.solution);
    for (double& value : guess) value += 1e-4;
    EXPECT_OK(AMGX_vector_upload(h.x, p.rows(), 2, guess.data()));
    const Values first = p.residual(guess), last = p.residual(h.solve());
    for (const int i : {0, 1}) {
      const double start = norm_of(first, kind, i, 2), end = norm_of(last, kind, i, 2);
      EXPECT_LE(end, 1e-5 * start);
      EXPECT_GT(end, 1e-9 * start);
      EXPECT_NEAR(h.norm(0, i), start, 1e-6 * start);
      EXPECT_NEAR(h.norm(h.iterations(), i), end, 1e-8 * start);
    }
  }
}

TEST(Convergence, AbsoluteAndCombined) {
  const Problem p;
  for (const char* test :
       {"tolerance=1e-4", "convergence=COMBINED_REL_INI_ABS, tolerance=1e-4, alt_rel_tolerance=1e-11"}) {
    const Handles h(watched + test);
    h.upload(p);
    EXPECT_THAT(norm_of(p.residual(h.solve()), "L2"), testing::AllOf(testing::Le(1e-4), testing::Gt(1e-7)));
    h.solve();
    EXPECT_EQ(h.iterations(), 0);
  }
}

TEST(Convergence, ScaledNormStartsAtOneForAConstantGuess) {
  const Problem p;
  const Handles h(watched + "norm=L1_SCALED, tolerance=1e-6");
  h.upload(p);
  const Values guess(p.b.size(), 3);
  EXPECT_OK(AMGX_vector_upload(h.x, p.rows(), 1, guess.data()));
  EXPECT_LE(norm_of(p.residual(h.solve()), "L1"), 1e-6 * norm_of(p.residual(guess), "L1"));
  EXPECT_NEAR(h.norm(0), 1, 1e-12);
}

TEST(Convergence, TheLimitOnIterationsHoldsAndIsReported) {
  const Problem p;
  const Handles h(std::string(tight) + ", s:max_iters=3, s:store_res_history=1");
  h.upload(p);
  const double last = norm_of(p.residual(h.solve(AMGX_SOLVE_NOT_CONVERGED)), "L2");
  EXPECT_EQ(h.iterations(), 3);
  EXPECT_NEAR(h.norm(3), last, 1e-9 * last);
  EXPECT_THAT(h.norm(2), testing::AllOf(testing::Gt(last), testing::Lt(h.norm(1))));
  EXPECT_EQ(rank == 0, printed.find("not converged") != std::string::npos);
}

TEST(Cycles, OneCycleIsLinearAndTwoAreOneAfterTheOther) {
  Problem p;
  const Handles once("solver=AMG, max_iters=1"), twice("solver=AMG, max_iters=2");
  once.upload(p);
  twice.upload(p);
  const Values first = once.solve();
  EXPECT_THAT(norm_of(p.residual(first), "L2") / norm_of(p.whole(p.b), "L2"),
              testing::AllOf(testing::Gt(1e-4), testing::Lt(0.7)));
  EXPECT_THAT(once.solve(), near(twice.solve(), 1e-13));
  for (double& value : p.b) value *= 3;
  EXPECT_OK(AMGX_vector_upload(once.b, p.rows(), 1, p.b.data()));
  EXPECT_OK(AMGX_solver_solve_with_0_initial_guess(once.solver, once.b, once.x));
  Values tripled = first;
  for (double& value : tripled) value *= 3;
  EXPECT_THAT(download(once.x), near(tripled, 1e-13));
}

TEST(Settings, OnlyTheOutermostSolversScopeCounts) {
  const std::string path = scratch_path("settings_" + std::to_string(rank));
  std::ofstream(path) << "# a comment, with a comma\r\nsolver(main)=PCG\r\nmain:max_iters=2 # kept\r\nmax_iters=7\r\n";
  Handles h(R"({"config_version": 2, "solver": {"preconditioner": {"solver": "AMG", "max_iters": 1},
                "solver": "PCG", "scope": "main", "max_iters": 4}})");
  h.upload(Problem());
  h.solve();
  EXPECT_EQ(h.iterations(), 4);
  AMGX_config_destroy(h.config);
  AMGX_solver_destroy(h.solver);
  EXPECT_OK(AMGX_config_create_from_file(&h.config, path.c_str()));
  EXPECT_OK(AMGX_solver_create(&h.solver, h.resources, AMGX_mode_dDDI, h.config));
  h.solve();
  EXPECT_EQ(h.iterations(), 2);
}

TEST(Settings, CairnsOwnOptionsHaveAScope) {
  const Handles plain, without_amg(std::string(tight) + ", s:max_iters=400, cairn:preconditioner=none");
  for (const Handles* h : {&plain, &without_amg}) {
    h->upload(Problem());
    h->solve();
  }
  EXPECT_GT(without_amg.iterations(), 2 * plain.iterations());
}

TEST(Geometry, ReachesTheSolver) {
  const Problem p(2);
  Values x, y;
  for (const int node : p.nodes) {
    const int line = node / Problem::width;
    x.push_back(node % Problem::width);
    y.push_back(line);
  }
  const Handles h;
  h.upload(p);
  EXPECT_OK(AMGX_matrix_attach_geometry(h.a, x.data(), y.data(), nullptr, p.rows()));
  h.expect_solution(p);

  const Handles spoilt;
  spoilt.upload(p);
  y.back() = NAN;
  EXPECT_OK(AMGX_matrix_attach_geometry(spoilt.a, x.data(), y.data(), nullptr, p.rows()));
  EXPECT_NE(AMGX_solver_setup(spoilt.solver, spoilt.a), AMGX_RC_OK);
  if (rank != 0) return;
  EXPECT_THAT(printed, HasSubstr("vector 1 of the input 'coordinates'"));
}

TEST(Settings, MistakesAreNamed) {
  const std::vector<std::pair<const char*, const char*>> cases = {{"tolerence=1e-6", "no parameter 'tolerence'"},
                                                                  {"tolerance=small", "must be a number"},
                                                                  {"norm=L3", "one of L2 L1"},
                                                                  {"solver", "expected NAME=VALUE"},
                                                                  {"{\"solver\": ", "not valid JSON"}};
  for (const auto& [text, cause] : cases) {
    AMGX_config_handle config = nullptr;
    EXPECT_EQ(AMGX_config_create(&config, text), AMGX_RC_BAD_CONFIGURATION);
    EXPECT_THAT(printed, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace amgx_test
