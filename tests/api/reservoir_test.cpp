// Wells, and the preconditioners ilu and cpr, through cairn.h.
#include "tests/api/fixture.hpp"
#include "tests/reservoir/flow_matrix.hpp"
#include "tests/reservoir/random_wells.hpp"
#include "tests/support/files.hpp"

namespace cairn::api {
namespace {

using OwnedWells = std::unique_ptr<cairn_wells, void (*)(cairn_wells*)>;

const Settings cpr{{"preconditioner", "cpr"}, {"unknowns_per_node", "3"}};

class ReservoirApi : public ApiTest {
 protected:
  ReservoirApi() { block = 3; }

  OwnedWells wells_of(const RandomWells& given, Count rows) {
    const auto blocks = [](const CsrArrays& arrays) {
      return cairn_well_blocks{arrays.offsets.data(), arrays.columns.data(), arrays.values.data()};
    };
    const cairn_well_blocks b = blocks(given.b_arrays), c = blocks(given.c_arrays), d = blocks(given.d_arrays);
    cairn_wells* wells = nullptr;
    EXPECT_SUCCESS(cairn_wells_create(context(), partition(rows).local_size() / 3, 3, given.local_wells(),
                                      given.segment_offsets.data(), 4, &b, &c, &d, 0, CAIRN_MEMORY_HOST, &wells));
    return {wells, cairn_wells_destroy};
  }

  // The iterations for a random right-hand side.
  double iterations(cairn_solver* solver, const HostMatrix& a) {
    const Numbers b = random_vector(a.height(), 1);
    EXPECT_LE(relative_residual(a, solution(solver, b), b), 1e-8);
    return statistic(solver, "iterations");
  }

  cairn_status set_up(const HostMatrix& a, const Settings& settings) {
    return cairn_solver_setup(solver(nullptr, settings).get(), matrix(a).get());
  }
};
CAIRN_API_SUITE(ReservoirApi, each_backend());

TEST_P(ReservoirApi, SolvesCellsAndWellsTogether) {
  const HostMatrix a = shifted(laplacian(9), 4);
  const Numbers r = random_vector(81, 1);
  const std::vector<Count> sizes{4, 12, 1};
  const OwnedWells wells = wells_of(RandomWells(ranks(), 27, sizes), 81);
  const auto joined = solver(matrix(a).get(), {{"preconditioner", "ilu"}, {"tolerance", "1e-12"}});
  EXPECT_SUCCESS(cairn_solver_set_wells(joined.get(), wells.get()));

  for (const unsigned seed : {2, 3}) {
    const RandomWells now(ranks(), 27, sizes, seed);
    EXPECT_SUCCESS(cairn_wells_set_values(wells.get(), now.b_arrays.values.data(), now.c_arrays.values.data(),
                                          now.d_arrays.values.data(), CAIRN_MEMORY_HOST));
    const Numbers r_w = random_vector(now.d.height(), seed);
    const auto own_r_w = local_vector(now.own_part(r_w)), x_w = local_vector(now.own_part(r_w));
    const auto b = vector(r), x = vector(Numbers(81));
    EXPECT_SUCCESS(cairn_wells_eliminate(wells.get(), own_r_w.get(), b.get()));
    EXPECT_SUCCESS(cairn_solver_solve(joined.get(), b.get(), x.get()));
    EXPECT_SUCCESS(cairn_wells_recover(wells.get(), own_r_w.get(), x.get(), x_w.get()));
    Numbers own_x_w = now.own_part(r_w);
    EXPECT_SUCCESS(cairn_vector_get_values(x_w.get(), own_x_w.data(), CAIRN_MEMORY_HOST));

    const Numbers of_cells = values(x.get(), 81), of_wells = gather(ranks(), own_x_w);
    expect_near(a * of_cells + transposed(now.c) * of_wells, r, 1e-10);
    expect_near(now.b * of_cells + now.d * of_wells, r_w, 1e-12);
    EXPECT_SUCCESS(cairn_wells_apply(wells.get(), x.get(), b.get()));
    expect_near(values(b.get(), 81), r - now.through_wells(r_w + now.b * of_cells), 1e-12);
  }
  EXPECT_SUCCESS(cairn_solver_set_wells(joined.get(), nullptr));
  iterations(joined.get(), a);
}

TEST_P(ReservoirApi, ChecksTheWellsArguments) {
  OwnedWells wells = wells_of(RandomWells(ranks(), 4, {1, 2}), 12);
  const auto fitting = vector(ones(12)), other = local_vector(ones(100));
  expect_invalid(cairn_wells_apply(wells.get(), fitting.get(), other.get()), "the vector y has 100");
  expect_invalid(cairn_wells_apply(wells.get(), other.get(), other.get()), "overlap");
  expect_invalid(cairn_wells_eliminate(wells.get(), other.get(), fitting.get()), "the vector r_w has 100");
  expect_invalid(cairn_wells_recover(wells.get(), nullptr, fitting.get(), other.get()), "'r_w' is null");
  expect_invalid(cairn_wells_set_values(nullptr, nullptr, nullptr, nullptr, CAIRN_MEMORY_HOST), "'wells' is null");
  cairn_wells* none = wells.get();
  expect_invalid(
      cairn_wells_create(context(), 1, 3, 0, nullptr, 4, nullptr, nullptr, nullptr, 0, CAIRN_MEMORY_HOST, &none),
      "'b' is null");
  EXPECT_EQ(none, nullptr);

  const auto larger = solver(matrix(tridiagonal(30)).get());
  EXPECT_SUCCESS(cairn_solver_set_wells(larger.get(), wells.get()));
  wells.reset();
  Numbers x(30);
  expect_invalid(solve(larger.get(), ones(30), x), "the operator has");
}

TEST_P(ReservoirApi, IluKeepsCgAndBeatsJacobi) {
  const HostMatrix a = laplacian(30);
  const auto ilu = solver(matrix(a).get(), {{"preconditioner", "ilu"}});
  EXPECT_LT(iterations(ilu.get(), a),
            0.6 * iterations(solver(matrix(a).get(), {{"preconditioner", "jacobi"}}).get(), a));
  EXPECT_EQ(option(ilu.get(), "krylov"), "cg");
}

TEST_P(ReservoirApi, CprBeatsIluAndFollowsNewValues) {
  const HostMatrix a = flow_matrix(40, 3, 2);
  const auto system = matrix(a);
  const auto two_stage = solver(system.get(), cpr);
  const double first = iterations(two_stage.get(), a);
  EXPECT_LT(first, 0.5 * iterations(solver(system.get(), {{"preconditioner", "ilu"}, cpr[1]}).get(), a));
  EXPECT_EQ(option(two_stage.get(), "pressure_unknown"), "2");
  EXPECT_EQ(option(two_stage.get(), "unknowns_per_node"), "3");
  EXPECT_EQ(level_statistic(two_stage.get(), 0, "rows"), 1600);

  EXPECT_SUCCESS(cairn_solver_set_option(two_stage.get(), "refresh", "galerkin"));
  // This is a setup that keeps the interpolation. Its products add in another order, so ties may fall otherwise.
  EXPECT_SUCCESS(cairn_solver_refresh(two_stage.get()));
  EXPECT_NEAR(iterations(two_stage.get(), a), first, 1);
  const Numbers r = scaled(random_vector(a.height(), 2), 1e100);
  const Numbers z = cycle(two_stage.get(), r);
  for (const double factor : {2, 4}) {
    EXPECT_SUCCESS(set_values(system.get(), scaled(a, factor)));
    EXPECT_SUCCESS(cairn_solver_refresh(two_stage.get()));
    expect_near(cycle(two_stage.get(), r), scaled(z, 1 / factor), 1e-5);
  }
}

TEST_P(ReservoirApi, CprReadsTheCallersWeights) {
  const HostMatrix a = flow_matrix(20, 3, 0);
  const auto system = matrix(a);
  const auto weighted = solver(nullptr, cpr);
  const auto weights = vector(ones(a.height()));
  EXPECT_SUCCESS(cairn_solver_set_pressure_weights(weighted.get(), weights.get()));
  EXPECT_SUCCESS(cairn_solver_setup(weighted.get(), system.get()));
  EXPECT_LT(iterations(weighted.get(), a), 30);

  EXPECT_SUCCESS(cairn_vector_set_values(weights.get(), Numbers(a.height()).data(), CAIRN_MEMORY_HOST));
  expect_invalid(cairn_solver_refresh(weighted.get()), "the part 'pressure', which has a row for each cell");
  EXPECT_SUCCESS(cairn_solver_set_pressure_weights(weighted.get(), local_vector(ones(2)).get()));
  expect_invalid(cairn_solver_setup(weighted.get(), system.get()), "there are 2 pressure weights");
  EXPECT_SUCCESS(cairn_solver_set_pressure_weights(weighted.get(), nullptr));
  EXPECT_SUCCESS(cairn_solver_setup(weighted.get(), system.get()));
  EXPECT_LT(iterations(weighted.get(), a), 30);
}

TEST_P(ReservoirApi, CprRefusesCellsThatDoNotFit) {
  const HostMatrix a = flow_matrix(5, 3, 0);
  expect_invalid(set_up(a, {cpr[0], cpr[1], {"pressure_unknown", "3"}}), "must be below unknowns_per_node=3");
  block = 1;
  if (ranks().size() % 2 == 0) expect_invalid(set_up(a, cpr), "each node on one rank");
}

TEST_P(ReservoirApi, CprSolvesBlackOilSystems) {
  for (const char* name : {"matrices/sherman5.mtx", "matrices/fasp_spe01.mtx", "matrices/opm_matr33.mtx"}) {
    const std::filesystem::path path = public_data(name);
    if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
    cairn_matrix* read = nullptr;
    EXPECT_SUCCESS(cairn_matrix_read(context(), path.c_str(), 3, &read));
    const HostMatrix a = entries(Owned<cairn_matrix>(read).get());
    EXPECT_LE(iterations(solver(matrix(a).get(), cpr).get(), a), 60) << name;
  }
}

}  // namespace
}  // namespace cairn::api
