#include "sparse/ldlt/inverse.hpp"

#include "tests/ldlt/problems.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/threads.hpp"

namespace cairn::ldlt {
namespace {

class LdltInverse : public OnEachBackend {};
CAIRN_ON_EACH_BACKEND(LdltInverse);

// Small tasks in little scratch: many that wait, and inputs that take several rounds.
TEST_P(LdltInverse, SolvesWithAnyTuning) {
  const HostMatrix a = cube_laplacian(on_gpu() ? 16 : 6);
  const Matrix matrix = for_factoring(a);
  const Numbers b = random_vector(a.height(), 1);
  for (const Tuning& tuning : {Tuning{256, 40, 0, true, {2, 5, 16}}, Tuning{256, 300, 8, false, {3, 33, 7}},
                               Tuning{256, 1 << 20, 1000, true, {128, 64, 100}}}) {
    const Structure structure = analyse(order_rows(matrix), tuning.padding);
    const Inverse inverse(context(), structure, tuning, matrix.rows(), {0, matrix.rows()});
    inverse.set_values(context(), factor(matrix, structure, Flaws::refuse));
    const Array<double> x = upload(context(), b);
    inverse.apply(context(), x, x);
    expect_near(a * download(context(), x), b, 1e-13);
  }
}

TEST(LdltOnThreads, GivesTheBitsOfOneThread) {
  const auto context = make_test_context({"host", Backend::host});
  const Matrix matrix = for_factoring(cube_laplacian(14));
  Tuning tuning;
  tuning.task_entries = 500;
  const Structure structure = analyse(order_rows(matrix), tuning.padding);
  const Inverse inverse(*context, structure, tuning, matrix.rows(), {0, matrix.rows()});
  const auto solution_on = [&](int threads) {
    const Threads team(threads);
    inverse.set_values(*context, factor(matrix, structure, Flaws::refuse));
    const Array<double> x = upload(*context, random_vector(matrix.rows(), 1));
    for (int repeat = 0; repeat < 3; ++repeat) inverse.apply(*context, x, x);
    return download(*context, x);
  };
  EXPECT_EQ(solution_on(4), solution_on(1));
}

}  // namespace
}  // namespace cairn::ldlt
