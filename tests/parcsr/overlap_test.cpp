#include "parcsr/exchange/overlap.hpp"

#include "parcsr/operators/matrix_operator.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class Overlap : public OnEachPartition {};
CAIRN_ON_EACH_BACKEND(Overlap);

TEST_P(Overlap, InnerAndOuterRowsMakeUpTheProduct) {
  HostMatrix a = laplacian(30);
  for (GlobalIndex row = 0; row < a.height(); row += 101) a.rows[row][a.height() - 1 - row] = 0.5;
  for_each_deal([&] {
    MatrixOperator product(context(), stored(a), Provider::cairn);
    const Array<double> y(context(), product.rows()), own_dot(context(), 1);
    for (const unsigned seed : {1, 2}) {
      const Numbers x = random_vector(a.width, seed);
      product.apply_and_dot(dealt(x), y, own_dot);
      expect_near(whole(y), a * x, 1e-14);
      EXPECT_NEAR(ranks().sum(read_back(context(), own_dot.data())), dot(x, a * x), 1e-10);
    }
  });
}

TEST_P(Overlap, WorkIsQueuedBeforeTheGhostsArriveByRequestsThatLast) {
  if (ranks().alone()) GTEST_SKIP() << "one rank has no ghosts";
  const auto counter = std::make_shared<CountingCommunicator>();
  const auto counted = make_test_context(GetParam(), counter);
  const GlobalIndex ghost = (ranks().rank() + 1) % ranks().size();
  const Halo halo(*counted, Partition(*counter, 1), upload(*counted, &ghost, 1));
  counter->counts = {};
  for (const double round : {1.0, 2.0, 3.0}) {
    const Array<double> x = upload(*counted, std::vector{round * ranks().rank(), -1.0});
    Array<double> meanwhile;
    halo.gather(*counted, x.data(), x + 1, [&] { meanwhile = clone(*counted, x); });
    EXPECT_EQ(download(*counted, meanwhile).back(), -1);
    EXPECT_EQ(download(*counted, x).back(), round * static_cast<double>(ghost));
  }
  EXPECT_EQ(counter->counts.preparations, 1);
}

}  // namespace
}  // namespace cairn
