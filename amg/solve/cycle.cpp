#include "amg/solve/cycle.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "amg/solve/dense_solver.hpp"
#include "amg/solve/level_matrix.hpp"
#include "amg/solve/smoother.hpp"
#include "amg/solve/spectrum.hpp"

namespace cairn {
namespace {

template <class Real>
class VCycle final : public Cycle {
 public:
  VCycle(Context& context, Index rows, Packing packing) : Cycle(context, rows), context_(context), packing_(packing) {}

  void set_smoothed(int number, const Grid& grid, const CycleOptions& options, const LevelTraits& traits) override {
    const SmootherSettings smoother{
        options.smoother,         options.smoother_weight,  *(number == 0 ? options.sweeps : options.coarse_sweeps),
        options.chebyshev_degree, options.eigenvalue_steps, traits.symmetric};
    Level& level = at(number, grid.rows());
    level.a = {};
    level.a = LevelMatrix<Real>(context_, grid, packing_, smoother.uses_l1());
    level.weights = sweep_weights(smoother, [&] {
      const Phase phase(context_.timers(), "eigenvalue", number);
      return estimate_largest_eigenvalue(context_, level.a, grid.a.rows.first(), smoother.eigenvalue_steps);
    });
  }

  void set_direct(int number, const JoinedCsr& a, const CycleOptions& /*options*/) override {
    Level& level = at(number, a.local.rows);
    level.direct.emplace(context_, a, packing_.scale);
    level.a.inverse_diagonal = zeros<Real>(context_, level.rows);  // its first sweep does nothing
  }

  void set_transfers(int number, JoinedCsr p, JoinedCsr r) override {
    Level& level = at(number, p.local.rows);
    level.p = Transfer<Real>(context_, p, packing_.may_narrow);
    p = {};  // this is setup's peak of memory
    level.r = Transfer<Real>(context_, r, packing_.may_narrow);
  }

  void allocate_vectors() override {
    Index read_from_above = 0;
    for (Level& level : levels_) {
      const Index size = level.rows + std::max({level.a.halo.ghosts(), level.r.halo.ghosts(), read_from_above});
      for (Array<Real>* vector : {&level.b, &level.x, &level.spare}) {
        if (vector->size() != size) *vector = Array<Real>(context_, size);
      }
      read_from_above = level.p.halo.ghosts();
    }
    unread_dot_ = Array<double>(context_, 1);
  }

  void run(const double* r, double magnitude, double* z, double* dot) override {
    const Level& top = levels_.front();
    {
      const Phase phase = timed("first sweep", 0, vector_bytes(top, 3) + sizeof(double) * top.rows);
      launch(context_, top.rows, EnterCycle<Real>{r, 1 / magnitude, first_sweep(top)});
    }
    const CycleExit exit{z, magnitude * packing_.scale, magnitude};
    if (dot == nullptr) dot = unread_dot_;
    if (top.direct) return reduce_into(context_, top.rows, LeaveCycle<Real>{top.b, solve(0), exit}, dot);
    const Iterate iterate = all_but_last_sweep(0);
    const Phase phase = timed("sweep", 0, sweep_bytes(top) + (sizeof(double) - sizeof(Real)) * top.rows);
    reduce_into(context_, top.rows, LastSweep<Real>{relaxation(top, top.weights.front(), iterate.x), exit}, dot,
                top.a.couplings.shape());
  }

  double bytes(int number) const override {
    const Level& level = levels_[number];
    if (level.direct) return static_cast<double>(level.direct->bytes());
    return level.a.couplings.bytes() + vector_bytes(level, 2) + level.p.weights.bytes() + level.r.weights.bytes();
  }

  double smoother_weight(int number) const override {
    const std::vector<double>& weights = levels_[number].weights;
    return weights.empty() ? 0
                           : std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  }

 private:
  struct Level {
    Index rows = 0;
    LevelMatrix<Real> a;
    std::vector<double> weights;
    std::optional<DenseSolver> direct;
    Transfer<Real> p, r;
    Array<Real> b, x, spare;
  };

  // A sweep reads one vector and writes the other.
  struct Iterate {
    Real *x, *spare;
  };

  Level& at(int number, Index rows) {
    levels_.resize(std::max<std::size_t>(levels_.size(), number + 1));
    levels_[number].rows = rows;
    return levels_[number];
  }

  static double vector_bytes(const Level& level, int vectors) { return 1.0 * vectors * sizeof(Real) * level.rows; }
  static double sweep_bytes(const Level& level) { return level.a.couplings.bytes() + vector_bytes(level, 5); }
  Phase timed(const char* name, int number, double bytes) const { return {context_.timers(), name, number, bytes}; }

  static FirstSweep<Real> first_sweep(const Level& level) {
    return {level.a.inverse_diagonal, static_cast<Real>(level.direct ? 0 : level.weights.front()), level.b, level.x};
  }

  Relaxation<Real> relaxation(const Level& level, double weight, Real* x) const {
    level.a.halo.gather(context_, x);
    return {level.a.view(), level.a.inverse_diagonal, static_cast<Real>(weight), level.b, x};
  }

  Iterate sweep(int number, double weight, Iterate iterate) const {
    const Level& level = levels_[number];
    const Phase phase = timed("sweep", number, sweep_bytes(level));
    launch(context_, level.rows, Sweep<Real>{relaxation(level, weight, iterate.x), iterate.spare},
           level.a.couplings.shape());
    return {iterate.spare, iterate.x};
  }

  void correct(int number, Iterate iterate) const {
    const Level& level = levels_[number];
    const Level& coarse = levels_[number + 1];
    {
      const Phase phase = timed("residual", number, level.a.couplings.bytes() + vector_bytes(level, 4));
      level.a.halo.gather(context_, iterate.x);
      launch(context_, level.rows, Residual<Real>{level.a.view(), level.b, iterate.x, iterate.spare},
             level.a.couplings.shape());
    }
    {
      const Phase phase =
          timed("restriction", number, level.r.weights.bytes() + vector_bytes(level, 1) + vector_bytes(coarse, 3));
      level.r.halo.gather(context_, iterate.spare);
      launch(context_, coarse.rows, Restrict<Real>{level.r.weights.view(), iterate.spare, first_sweep(coarse)},
             level.r.weights.shape());
    }
    Real* const correction = solve(number + 1);
    const Phase phase =
        timed("prolongation", number, level.p.weights.bytes() + vector_bytes(level, 2) + vector_bytes(coarse, 1));
    level.p.halo.gather(context_, correction);
    launch(context_, level.rows, Prolong<Real>{level.p.weights.view(), correction, iterate.x}, level.p.weights.shape());
  }

  // The first sweep was made with the right-hand side. The way up takes the weights in reverse.
  Iterate all_but_last_sweep(int number) const {
    const Level& level = levels_[number];
    Iterate iterate{level.x, level.spare};
    for (std::size_t k = 1; k < level.weights.size(); ++k) iterate = sweep(number, level.weights[k], iterate);
    if (number + 1 < static_cast<int>(levels_.size())) correct(number, iterate);
    for (std::size_t k = level.weights.size() - 1; k > 0; --k) iterate = sweep(number, level.weights[k], iterate);
    return iterate;
  }

  // Returns the vector that holds the level's result.
  Real* solve(int number) const {
    const Level& level = levels_[number];
    if (!level.direct) return sweep(number, level.weights.front(), all_but_last_sweep(number)).x;
    const Phase phase = timed("dense solve", number, 0);
    level.direct->solve(context_, level.b.data(), level.x.data());
    return level.x;
  }

  Context& context_;
  Packing packing_;
  std::vector<Level> levels_;
  Array<double> unread_dot_;
};

}  // namespace

std::unique_ptr<Cycle> Cycle::create(Context& context, Index rows, Precision precision, double scale) {
  if (precision == Precision::full) return std::make_unique<VCycle<double>>(context, rows, Packing{false, scale});
  return std::make_unique<VCycle<float>>(context, rows, Packing{precision == Precision::mixed, scale});
}

}  // namespace cairn
