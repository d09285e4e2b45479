// The pressure system of CPR, and the two stages together.
#include "reservoir/pressure.hpp"

#include "parcsr/operators/rank_ilu.hpp"
#include "preconditioners/preconditioner.hpp"
#include "tests/reservoir/flow_matrix.hpp"
#include "tests/support/contexts.hpp"

namespace cairn {
namespace {

class Pressure : public OnEachBackend {
 protected:
  Partition rows(const HostMatrix& a, int unknowns) { return deal(ranks(), a.height(), Deal::outer_ranks, unknowns); }
  JoinedCsr joined(const HostMatrix& a, int unknowns) {
    return scatter_joined(context(), a, rows(a, unknowns), rows(a, unknowns));
  }
  Numbers whole(const Array<double>& part) { return gather(ranks(), download(context(), part)); }

  static HostMatrix summing(const Numbers& weights, int unknowns) {
    HostMatrix w{std::vector<HostRow>(weights.size() / unknowns), static_cast<Count>(weights.size())};
    for (Count row = 0; row < w.width; ++row) w.rows[row / unknowns][row] = weights[row];
    return w;
  }
  static HostMatrix spreading(Count rows, CellLayout cells) {
    HostMatrix p{std::vector<HostRow>(rows), rows / cells.unknowns};
    for (Count cell = 0; cell < p.width; ++cell) p.rows[cell * cells.unknowns + cells.pressure][cell] = 1;
    return p;
  }
};
CAIRN_ON_EACH_BACKEND(Pressure);

TEST_P(Pressure, IsFoundAndDecoupled) {
  for (const CellLayout cells : {CellLayout{1, 0}, {2, 1}, {3, 0}, {5, 3}}) {
    const int n = cells.unknowns;
    const HostMatrix a = flow_matrix(4, n, cells.pressure);
    const JoinedCsr local = joined(a, n);
    EXPECT_EQ(find_pressure(context(), local, n), cells.pressure);

    const Array<double> weights = quasi_impes_weights(context(), local.local, cells);
    const HostMatrix wa = summing(whole(weights), n) * a;
    for (Count column = 0; column < a.width; ++column) {
      const double own = wa.rows[column / n].at(column);
      if (column % n == cells.pressure) {
        EXPECT_GT(own, 1e-6);
      } else {
        EXPECT_NEAR(own, 0, 1e-14);
      }
    }
    expect_near(gather(context(), pressure_system(context(), local, cells, weights).matrix),
                wa * spreading(a.height(), cells), 1e-14);
  }
}

TEST_P(Pressure, IsSolvedFirstAndIluTakesTheRest) {
  const HostMatrix a = flow_matrix(4, 3, 1);
  const Partition own = rows(a, 3);
  const ParCsr stored = scatter(context(), a, own, own);
  const auto dealt = [&](const Numbers& numbers) { return upload(context(), local_part(numbers, own)); };
  const Numbers weights = scaled(ones(48), 1e40) + scaled(random_vector(48, 1), 1e39);
  const Numbers r = random_vector(48, 2);
  Options options;
  options.unknowns_per_node = 3;
  options.precision = Precision::full;  // the 16 cells are solved directly
  const Array<double> z(context(), own.local_size());
  options.preconditioner = PreconditionerKind::cpr;
  Inputs inputs;
  inputs.set("pressure_weights", TallMatrix{1, dealt(weights)});
  Preconditioner::create({context(), stored, options, inputs})->inverse().apply(dealt(r), z);

  const HostMatrix w = summing(weights, 3);
  const HostMatrix p = spreading(48, {3, 1});
  const Numbers first = p * dense_solution(w * a * p, w * r);
  const Array<double> second(context(), own.local_size());
  RankIlu(context(), stored, options).apply(dealt(r - a * first), second);
  expect_near(whole(z), first + whole(second), 1e-12);
}

}  // namespace
}  // namespace cairn
