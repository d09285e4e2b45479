// Each smoother, order of sweeps and shape of the cycle, against a serial cycle on the same levels.
#include "amg/solve/smoothers/colouring.hpp"
#include "tests/amg/serial_cycle.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

using reference::GivenLevels;

constexpr std::initializer_list<Smoother> point_smoothers = {Smoother::l1_jacobi, Smoother::jacobi, Smoother::spai0,
                                                             Smoother::gauss_seidel, Smoother::two_stage_gauss_seidel};

HostMatrix sample(bool symmetric, Count size = 40) { return shifted(graph_laplacian({size, 4, symmetric, 0.1}), 0.05); }

class Smoothers : public OnGivenLevels {
 protected:
  void expect_serial(const GivenLevels& levels, const CycleOptions& options) {
    SCOPED_TRACE(concatenate("smoother ", static_cast<int>(options.smoother)));
    const Numbers r = random_vector(levels.a[0].height(), 1);
    reference::SerialCycle serial{levels, options, {}};
    for (const HostMatrix& a : levels.a) serial.bounds.push_back(bounds_of(ranks(), partition(a.height())));
    const auto cycle = make_cycle(levels, options, false);
    applied(*cycle, ones(levels.a[0].height()));  // it must leave no trace
    expect_near(applied(*cycle, r), serial.apply(r), options.precision == Precision::full ? 1e-11 : 1e-4);
  }

  // <M x, y> - <x, M y>, relative to <M x, x>.
  double asymmetry(Cycle& cycle, Count size) {
    const Numbers x = random_vector(size, 1), y = random_vector(size, 2), of_x = applied(cycle, x);
    return std::abs(dot(of_x, y) - dot(x, applied(cycle, y))) / dot(of_x, x);
  }
};
CAIRN_ON_EACH_BACKEND(Smoothers);

TEST_P(Smoothers, EachKindOnANonsymmetricPattern) {
  const GivenLevels levels(scaled(sample(false, on_gpu() ? 400 : 40), -1), 3);
  std::vector<Smoother> kinds = point_smoothers;
  kinds.push_back(Smoother::ilu);
  for_each_deal([&] {
    for (const Smoother kind : kinds) expect_serial(levels, plain_options(kind));
  });
  for (const Smoother kind : kinds) {
    CycleOptions options = plain_options(kind);
    options.precision = Precision::single;
    options.sweeps = 2;
    expect_serial(levels, options);
  }
}

// Ranks cut some of the nodes in two, and the last node is short.
TEST_P(Smoothers, BlockJacobi) {
  GivenLevels levels(sample(false), 3);
  for (const int size : {1, 3, 7}) {
    levels.rows_per_node = size;
    for_each_deal([&] { expect_serial(levels, plain_options(Smoother::block_jacobi)); });
  }
}

TEST_P(Smoothers, EachDirection) {
  const GivenLevels levels(sample(false), 2);
  for (const Smoother kind : {Smoother::gauss_seidel, Smoother::two_stage_gauss_seidel}) {
    for (const auto direction : {SweepDirection::forward, SweepDirection::backward, SweepDirection::symmetric}) {
      CycleOptions options = plain_options(kind);
      options.sweep_direction = direction;
      options.sweep_order = direction == SweepDirection::forward ? SweepOrder::all : SweepOrder::fc;
      expect_serial(levels, options);
    }
  }
}

TEST_P(Smoothers, FineAndCoarsePointsInTurn) {
  const GivenLevels levels(sample(false), 3);
  for (const Smoother kind : point_smoothers) {
    CycleOptions options = plain_options(kind);
    options.sweep_order = SweepOrder::fc;
    expect_serial(levels, options);
    options.sweep_order = SweepOrder::ffc;
    options.down_sweeps = 0;
    for_each_deal([&] { expect_serial(levels, options); });
  }
}

TEST_P(Smoothers, SweepsSetApart) {
  const GivenLevels levels(sample(false), 3);
  for (const auto& [down, up] : {std::pair{0, 2}, {2, 0}, {1, 3}}) {
    CycleOptions options = plain_options(up == 0 ? Smoother::gauss_seidel : Smoother::l1_jacobi);
    options.down_sweeps = down;
    options.up_sweeps = up;
    options.coarse_solver = CoarseSolver::smoother;
    options.coarsest_sweeps = 4;
    expect_serial(levels, options);
    options.down_sweeps = options.up_sweeps = 0;
    expect_error(Status::invalid_input, "both 0", [&] { make_cycle(levels, options, false); });
  }
}

TEST_P(Smoothers, WAndFCycles) {
  const GivenLevels levels(sample(true, 82), 5);
  for (const CycleShape shape : {CycleShape::w, CycleShape::f}) {
    for (const Smoother kind : {Smoother::l1_jacobi, Smoother::gauss_seidel}) {
      CycleOptions options = plain_options(kind);
      options.cycle = shape;
      expect_serial(levels, options);
    }
  }
}

TEST_P(Smoothers, EachMakesASymmetricCycleThatConverges) {
  GivenLevels levels(sample(true), 3);
  levels.rows_per_node = 2;
  const HostMatrix& a = levels.a[0];
  for (int kind = 0; kind <= static_cast<int>(Smoother::ilu); ++kind) {
    SCOPED_TRACE(concatenate("smoother ", kind));
    CycleOptions options;
    options.smoother = static_cast<Smoother>(kind);
    options.precision = Precision::mixed;
    options.ilu_iterations = 2;
    options.sweep_order = kind % 2 == 0 ? SweepOrder::ffc : SweepOrder::all;
    ASSERT_TRUE(makes_symmetric_cycle(options));
    const auto cycle = make_cycle(levels, options, true);
    EXPECT_LT(asymmetry(*cycle, a.height()), 1e-5);
    Numbers error = random_vector(a.height(), 3);
    for (int step = 0; step < 4; ++step) {
      const double energy = dot(error, a * error);
      error = error - applied(*cycle, a * error);
      EXPECT_LT(dot(error, a * error), 0.7 * energy);
    }
  }
}

TEST_P(Smoothers, ACycleIsSymmetricExactlyWhereThatIsClaimed) {
  const GivenLevels levels(laplacian(9), 4);
  const std::vector<std::function<void(CycleOptions&)>> changes = {
      [](auto& options) { options.cycle = CycleShape::w; },
      [](auto& options) { options.cycle = CycleShape::f; },
      [](auto& options) { options.sweep_direction = SweepDirection::forward; },
      [](auto& options) { options.sweep_direction = SweepDirection::backward; },
      [](auto& options) { options.sweep_direction = SweepDirection::symmetric; },
      [](auto& options) { options.down_sweeps = 1; },
      [](auto& options) { options.up_sweeps = 2; },
      [](auto& options) { options.up_sweeps = 1, options.coarse_sweeps = 2; }};
  for (std::size_t k = 0; k < changes.size(); ++k) {
    CycleOptions options = plain_options(Smoother::gauss_seidel);
    changes[k](options);
    const double found = asymmetry(*make_cycle(levels, options, true), 81);
    EXPECT_EQ(found < 1e-13, makes_symmetric_cycle(options)) << "change " << k << ": " << found;
  }
}

// The clique needs more colours than one pass over a row can tell apart.
TEST_P(Smoothers, NoRowHasItsNeighboursColour) {
  HostMatrix clique = identity(70);
  for (GlobalIndex i = 0; i < 70; ++i) {
    for (GlobalIndex j = 0; j < i; ++j) clique.rows[i][j] = 1;
  }
  for (const HostMatrix& a : {clique, sample(false, on_gpu() ? 50000 : 300)}) {
    const Colouring colouring = colour_rows(context(), to_csr(context(), a), 0, nullptr);
    const std::vector<Index> rows = download(context(), colouring.rows);
    std::vector<Index> colours(a.height(), -1);
    for (const Colouring::Colour& colour : colouring.colours) {
      for (const Index place : colour.places) colours[rows[place]] = colour.places.first;
    }
    for (GlobalIndex i = 0; i < a.height(); ++i) {
      for (const auto& [j, value] : a.rows[i]) ASSERT_TRUE(j == i ? colours[i] >= 0 : colours[j] != colours[i]);
    }
  }
}

}  // namespace
}  // namespace cairn
