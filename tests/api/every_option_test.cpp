// Runs each choice of each option that the library lists, so a new one cannot go untested.
#include <regex>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

using Texts = std::vector<std::string>;

const std::map<std::string, Texts> numbers_to_try = {{"pressure_unknown", {"0", "1"}},
                                                     {"tolerance", {"1e-11"}},
                                                     {"max_iterations", {"40"}},
                                                     {"restart", {"1", "3"}},
                                                     {"unknowns_per_node", {"2", "3"}},
                                                     {"strength_threshold", {"0", "1"}},
                                                     {"positive_row_threshold", {"0", "1"}},
                                                     {"max_row_sum", {"0.2", "1"}},
                                                     {"air_distance", {"1", "4"}},
                                                     {"air_lumping", {"0", "0.2"}},
                                                     {"aggressive_levels", {"0", "2"}},
                                                     {"truncation_factor", {"0.3", "1"}},
                                                     {"max_interpolation_entries", {"0", "1", "12"}},
                                                     {"max_coarse_rows", {"1", "2000"}},
                                                     {"max_levels", {"1", "2"}},
                                                     {"gather_rows", {"0", "100000"}},
                                                     {"smoother_weight", {"0.7"}},
                                                     {"sweeps", {"3"}},
                                                     {"coarse_sweeps", {"3"}},
                                                     {"down_sweeps", {"0", "2"}},
                                                     {"up_sweeps", {"0", "2"}},
                                                     {"coarsest_sweeps", {"4"}},
                                                     {"chebyshev_degree", {"1", "4"}},
                                                     {"eigenvalue_steps", {"5"}},
                                                     {"ilu_iterations", {"0", "2"}},
                                                     {"memory_limit", {"1e+09"}}};

// What an option, or one of its choices, needs in order to have an effect.
const std::map<std::string, Settings> companions = {
    {"preconditioner=cpr", {{"unknowns_per_node", "2"}}},
    {"pressure_unknown", {{"unknowns_per_node", "2"}, {"preconditioner", "cpr"}}},
    {"preconditioner=split", {{"unknowns_per_node", "2"}}},
    {"split", {{"unknowns_per_node", "2"}, {"preconditioner", "split"}}},
    {"schur_complement", {{"unknowns_per_node", "2"}, {"preconditioner", "split"}}},
    {"restart", {{"krylov", "gmres"}}},
    {"components", {{"unknowns_per_node", "2"}}},
    {"air_distance", {{"restriction", "air"}}},
    {"air_lumping", {{"restriction", "air"}}},
    {"aggressive_interpolation", {{"aggressive_levels", "1"}}},
    {"truncation_path=warp", {{"max_interpolation_entries", "0"}, {"truncation_factor", "0.2"}}},
    {"smoother=block_jacobi", {{"unknowns_per_node", "2"}}},
    {"coarsest_sweeps", {{"coarse_solver", "smoother"}}},
    {"sweep_direction", {{"smoother", "gauss_seidel"}}},
    {"chebyshev_degree", {{"smoother", "chebyshev"}}},
    {"eigenvalue_steps", {{"smoother", "jacobi"}}},
    {"ilu_iterations", {{"smoother", "ilu"}}}};

std::string described(int index, const char* field) {
  const char* text = "";
  EXPECT_SUCCESS(cairn_option_describe(index, field, &text));
  return text;
}

Texts values_to_try(int index) {
  if (described(index, "type") != "choice") return numbers_to_try.at(described(index, "name"));
  const std::string range = described(index, "range");
  const std::regex separator(", | or ");
  return {std::sregex_token_iterator(range.begin(), range.end(), separator, -1), std::sregex_token_iterator()};
}

class EveryOption : public ApiTest {
 protected:
  EveryOption() { block = 6; }

  void expect_works(const std::string& name, const std::string& value) {
    SCOPED_TRACE(name + "=" + value);
    Settings settings{{"fallback", "off"}, {"max_coarse_rows", "10"}};
    for (const std::string& key : {name, concatenate(name, "=", value)}) {
      if (const auto found = companions.find(key); found != companions.end()) {
        settings.insert(settings.end(), found->second.begin(), found->second.end());
      }
    }
    settings.emplace_back(name.c_str(), value.c_str());
    const auto system = matrix(a);
    const auto amg = solver(nullptr, settings);
    // Any space of the right shape makes a sound preconditioner.
    if (value == "subspace" || value == "auxiliary_space") {
      const char* const input = value == "subspace" ? "subspace" : "edge_interpolation";
      EXPECT_SUCCESS(cairn_solver_set_input_matrix(amg.get(), input, matrix(identity(a.height())).get()));
    }
    EXPECT_SUCCESS(cairn_solver_setup(amg.get(), system.get()));
    if (value != "auto") {
      EXPECT_EQ(option(amg.get(), name.c_str()), value);
    }
    EXPECT_LE(relative_residual(a, solution(amg.get(), b), b), 1e-8);

    const HostMatrix next = shifted(a, 0.05);
    EXPECT_SUCCESS(set_values(system.get(), next));
    EXPECT_SUCCESS(cairn_solver_refresh(amg.get()));
    EXPECT_LE(relative_residual(next, solution(amg.get(), b), b), 1e-8);
    expect_symmetric_or_refused_to_cg(amg.get());
  }

  void expect_symmetric_or_refused_to_cg(cairn_solver* amg) {
    EXPECT_SUCCESS(cairn_solver_set_option(amg, "krylov", "cg"));
    Numbers x(b.size());
    const cairn_status status = solve(amg, b, x);
    if (status != CAIRN_SUCCESS) return expect_invalid(status, "krylov=cg needs a symmetric preconditioner");
    const Numbers other = random_vector(a.height(), 2);
    const Numbers of_b = cycle(amg, b);
    const double rounding = option(amg, "precision") == "double" ? 1e-13 : 1e-6;
    EXPECT_NEAR(dot(other, of_b), dot(b, cycle(amg, other)), rounding * norm(other) * norm(of_b));
    EXPECT_GT(dot(b, of_b), 0);
  }

  const HostMatrix a = laplacian(12);
  const Numbers b = random_vector(a.height(), 1);
};
CAIRN_API_SUITE(EveryOption, each_backend());

TEST_P(EveryOption, SolvesRefreshesAndIsSymmetricWhereCgIsOffered) {
  for (int index = 0; index < cairn_option_count(); ++index) {
    for (const std::string& value : values_to_try(index)) {
      const std::string name = described(index, "name");
      const bool needs_several_gpus = value == "nccl" || (name == "device_messages" && value == "on" && !on_host());
      const bool needs_more = (on_host() && value == "vendor") || (needs_several_gpus && !ranks().alone());
      if (!needs_more) expect_works(name, value);
    }
  }
}

}  // namespace
}  // namespace cairn::api
