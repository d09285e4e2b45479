// Options, inputs and Krylov methods of the parts of a preconditioner.
#include "tests/api/composite_fixture.hpp"

namespace cairn::api {
namespace {

using ::testing::HasSubstr;

class Parts : public CompositeTest {
 protected:
  Parts() { block = 2; }

  // One field is solved as the settings say, and the other is left alone.
  Numbers inner_solution(const HostMatrix& a, const Numbers& b, Settings settings) {
    const Count size = a.height();
    Numbers fields(size, 0), r = b;
    fields.resize(2 * size, 1);
    r.resize(2 * size);
    settings.insert(settings.end(), {{"preconditioner", "split"}, {"field0.preconditioner", "jacobi"}});
    const HostMatrix whole = blocks(a, zero_matrix(size), zero_matrix(size), identity(size));
    Numbers z = cycle(composite(whole, {{}, {{"components", {fields}}}}, settings).get(), r);
    z.resize(size);
    return z;
  }

  const HostMatrix a = laplacian(20);
  const Settings cpr = {{"preconditioner", "cpr"}, {"unknowns_per_node", "2"}, {"max_coarse_rows", "10"}};
};
CAIRN_API_SUITE(Parts, each_backend());

TEST_P(Parts, InheritPlainOptionsAndPutTheirOwnFirst) {
  Settings plain = cpr, nested = cpr;
  plain.insert(plain.end(), {{"smoother", "gauss_seidel"}, {"sweeps", "3"}});
  nested.insert(nested.end(), {{"smoother", "chebyshev"}, {"pressure.smoother", "gauss_seidel"}, {"sweeps", "3"}});
  const auto one = composite(a, {}, plain), other = composite(a, {}, nested);
  EXPECT_EQ(cycle(one.get(), ones(400)), cycle(other.get(), ones(400)));
  EXPECT_NE(cycle(one.get(), ones(400)), cycle(composite(a, {}, cpr).get(), ones(400)));
  EXPECT_EQ(option(other.get(), "pressure.smoother"), "gauss_seidel");
  EXPECT_EQ(option(other.get(), "pressure.sweeps"), "3");
  EXPECT_EQ(option(other.get(), "pressure.unknowns_per_node"), "1");
  EXPECT_EQ(option(other.get(), "second_stage.preconditioner"), "ilu");
  const char* names = "";
  EXPECT_SUCCESS(cairn_solver_get_part_options(other.get(), &names));
  EXPECT_THAT(names, HasSubstr(" pressure.smoother "));
}

TEST_P(Parts, MayBeAnyPreconditioner) {
  Settings settings = cpr;
  settings.insert(settings.end(), {{"pressure.preconditioner", "jacobi"}, {"second_stage.preconditioner", "ldlt"}});
  expect_near(cycle(composite(a, {}, settings).get(), ones(400)), dense_solution(a, ones(400)), 1e-11);
}

TEST_P(Parts, ThatAreUnknownOrUnusedAreNamed) {
  const auto fresh = solver(nullptr);
  const auto set = [&](const char* name, const char* value) {
    return cairn_solver_set_option(fresh.get(), name, value);
  };
  expect_invalid(set("presure.sweeps", "1"),
                 "unknown part 'presure' in 'presure.sweeps'; the nearest name is 'pressure'");
  expect_invalid(set("field0.nodal.sweep", "1"), "the nearest name is 'field0.nodal.sweeps'");
  expect_invalid(set("pressure.sweeps", "0"), "'pressure.sweeps' must be");
  expect_invalid(set("pressure.tolerance", "0.1"), "holds for the whole solver");
  expect_invalid(set(".sweeps", "1"), "unknown part ''");
  expect_invalid(cairn_solver_set_input_matrix(fresh.get(), "gradiant", nullptr), "the nearest name is 'gradient'");
  expect_invalid(cairn_solver_set_input_matrix(fresh.get(), "vertices", nullptr), "takes vectors");
  expect_invalid(cairn_solver_set_input_vectors(fresh.get(), "curl", 0, nullptr), "takes a matrix");
  expect_refused(a, {}, {{"pressure.sweeps", "2"}}, "preconditioner=amg has no part 'pressure'");
  expect_refused(a, {{}, {{"field1.coordinates", {ones(400)}}}}, cpr, "its parts are: pressure second_stage");
  expect_refused(a, {}, {{"preconditioner", "split"}, {"unknowns_per_node", "2"}, {"field2.sweeps", "2"}},
                 "the last field is field1");
}

TEST_P(Parts, GetInputsByName) {
  Numbers along(200);
  for (std::size_t k = 0; k < along.size(); ++k) along[k] = static_cast<double>(k);
  const Settings split = {{"preconditioner", "split"}, {"unknowns_per_node", "2"}};
  const auto made = composite(a, {{}, {{"field1.near_null_space", {ones(200), along}}}}, split);
  EXPECT_EQ(option(made.get(), "field0.coarsening"), "pmis");
  EXPECT_EQ(option(made.get(), "field1.coarsening"), "aggregation");
  expect_refused(a, {{}, {{"field1.near_null_space", {ones(202)}}}}, split, "in the part 'field1'");
}

TEST_P(Parts, IterateAsTheirKrylovMethodsDo) {
  const HostMatrix symmetric = shifted(tridiagonal(6), 0.3), lopsided = shifted(random_matrix(6, 6, 2, 4, 1), 4);
  const Numbers b = random_vector(6, 1), first = inverse_diagonal(lopsided) * b;
  expect_near(inner_solution(lopsided, b, {{"field0.max_iterations", "2"}}),
              first + inverse_diagonal(lopsided) * (b - lopsided * first), 1e-14);
  const Numbers image = lopsided * first;
  expect_near(inner_solution(lopsided, b, {{"field0.krylov", "gmres"}}),
              scaled(first, dot(image, b) / dot(image, image)), 1e-14);
  // As many steps as unknowns give the solution, and more do no harm.
  for (const char* steps : {"6", "9"}) {
    expect_near(inner_solution(symmetric, b, {{"field0.krylov", "cg"}, {"field0.max_iterations", steps}}),
                dense_solution(symmetric, b), 1e-12);
  }
  expect_near(inner_solution(lopsided, b, {{"field0.krylov", "gmres"}, {"field0.max_iterations", "6"}}),
              dense_solution(lopsided, b), 1e-12);
}

TEST_P(Parts, ThatIterateMakeTheOuterMethodFlexible) {
  Settings settings = {{"preconditioner", "split"},
                       {"unknowns_per_node", "2"},
                       {"split", "schur"},
                       {"field0.krylov", "cg"},
                       {"field0.max_iterations", "2"}};
  const auto made = composite(a, {}, settings);
  expect_solves(made.get(), a, 60);
  EXPECT_THAT(option(made.get(), "krylov"), ::testing::AnyOf("flexible_cg", "gmres"));
  EXPECT_SUCCESS(cairn_solver_set_option(made.get(), "krylov", "cg"));
  Numbers x(400);
  expect_invalid(solve(made.get(), ones(400), x), "a Krylov method in the part 'field0'");
  settings.emplace_back("field0.krylov", "bicgstab");
  expect_refused(a, {}, settings, "must be none, cg or gmres");
}

TEST_P(Parts, AndPlainOptionsReadBackAsTheSetupHadThem) {
  const auto made = composite(a, {}, cpr);
  for (const char* name : {"smoother", "pressure.smoother"}) {
    const std::string used = option(made.get(), name);
    EXPECT_SUCCESS(cairn_solver_set_option(made.get(), name, "spai0"));
    EXPECT_EQ(option(made.get(), name), used);
  }
  EXPECT_SUCCESS(cairn_solver_setup(made.get(), matrix(a).get()));
  EXPECT_EQ(option(made.get(), "pressure.smoother"), "spai0");
}

}  // namespace
}  // namespace cairn::api
