// How often an iteration waits for all ranks.
#include "tests/krylov/fixture.hpp"
#include "tests/support/counting_communicator.hpp"

namespace cairn::krylov_tests {
namespace {

class Reductions : public OnEachBackend {
 protected:
  struct Run {
    Count reductions;
    Numbers x;
  };

  Run run(KrylovMethod method, int iterations, int columns) {
    const auto counter = std::make_shared<CountingCommunicator>();
    const auto counted = make_test_context(GetParam(), counter);
    const System system = sample(method);
    MatrixOperator a(*counted, scatter(*counted, system.a), Provider::cairn);
    MatrixOperator preconditioner(*counted, scatter(*counted, system.preconditioner), Provider::cairn);
    std::vector<Array<double>> b, x;
    for (int k = 0; k < columns; ++k) {
      b.push_back(upload(*counted, local_part(random_vector(size, k), deal(*counter, size))));
      x.push_back(zeros<double>(*counted, a.rows()));
    }
    counter->counts = {};
    const auto results = krylov_solve_many(a, preconditioner, b, x, settings_for(method, 1e-14, iterations));
    EXPECT_EQ(results.back().iterations, iterations);
    return {counter->counts.reductions, gather(ranks(), download(*counted, x.back()))};
  }
};
CAIRN_ON_EACH_BACKEND(Reductions);

TEST_P(Reductions, OneAnIterationGivesTheIteratesOfPlainCg) {
  for (const int columns : {1, 3}) {
    const Run single = run(KrylovMethod::single_reduction_cg, 12, columns), plain = run(KrylovMethod::cg, 12, columns);
    expect_near(single.x, plain.x, 1e-11);
    EXPECT_EQ(single.reductions - run(KrylovMethod::single_reduction_cg, 2, columns).reductions, 10);
    if (ranks().alone()) continue;
    EXPECT_EQ(plain.reductions - run(KrylovMethod::cg, 2, columns).reductions, 30);
  }
}

}  // namespace
}  // namespace cairn::krylov_tests
