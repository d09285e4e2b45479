// No test can hold 2^32 rows, so a small matrix is numbered from beyond that.
#include "parcsr/assembly/assembly.hpp"
#include "solver/solver.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class LargeIndices : public OnEachPartition {};
CAIRN_ON_EACH_BACKEND(LargeIndices);

TEST_P(LargeIndices, SetUpAndSolveAsSmallOnesDo) {
  const HostMatrix a = laplacian(16);
  const Numbers b = random_vector(a.height(), 1), expected = dense_solution(a, b);
  const Partition rows = partition(a.height());
  const auto iterations_from = [&](GlobalIndex origin, const char* name, const char* value) {
    CsrArrays arrays = local_arrays(a, rows);
    for (GlobalIndex& column : arrays.columns) column += origin;
    const Assembly assembly = assemble_csr(context(), {rows.local_size(), rows.local_size(), 0, Memory::host, origin},
                                           {arrays.offsets.data(), arrays.columns.data(), arrays.values.data()});
    Solver solver(context(), {});
    solver.options().max_coarse_rows = 8;
    solver.options().set(name, value);
    solver.setup(std::make_shared<ParCsr>(assembly.matrix));
    const Array<double> x = zeros<double>(context(), rows.local_size());
    solver.solve(dealt(b), x);
    expect_near(whole(x), expected, 1e-6);
    return solver.report().iterations;
  };

  for (const auto& [name, value] : {std::pair{"aggressive_levels", "1"},
                                    {"coarsening", "hmis"},
                                    {"coarsening", "aggregation"},
                                    {"restriction", "air"},
                                    {"smoother", "gauss_seidel"},
                                    {"max_coarse_rows", "256"}}) {
    SCOPED_TRACE(concatenate(name, "=", value));
    // The rows straddle 2^33. Random weights are hashed from their numbers, so the hierarchies differ.
    const int plain = iterations_from(0, name, value);
    EXPECT_NEAR(iterations_from((GlobalIndex{1} << 33) - 100, name, value), plain, 0.25 * plain);
  }
}

}  // namespace
}  // namespace cairn
