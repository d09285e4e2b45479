#include "amg/solve/cycle.hpp"

#include <algorithm>

#include "amg/solve/single_passes.hpp"
#include "amg/solve/walk.hpp"

namespace cairn {
namespace {

template <class Real>
class CycleIn final : public Cycle {
 public:
  CycleIn(Context& context, Index rows, Packing packing)
      : Cycle(context, rows), packing_(packing), single_(context, levels_) {}

  void set_smoothed(int number, const Grid& grid, const CycleOptions& options, const LevelTraits& traits) override {
    shape_ = options.cycle;
    at(number, grid.a).set_smoothed(context(), number, grid, packing_, options, traits);
  }

  void set_direct(int number, const JoinedCsr& a, const CycleOptions& options) override {
    if (options.coarse_solver != CoarseSolver::smoother) return at(number, a).set_direct(context(), a, packing_.scale);
    set_smoothed(number, make_grid(context(), a), options, {false, true, 1, {}});
  }

  void set_transfers(int number, JoinedCsr p, JoinedCsr r) override {
    Level<Real>& level = at(number, p);
    level.p = Transfer<Real>(context(), p, packing_.may_narrow);
    p = {};  // this is setup's peak of memory
    level.r = Transfer<Real>(context(), r, packing_.may_narrow);
  }

  void allocate_vectors() override {
    Index read_from_above = 0;
    for (Level<Real>& level : levels_) {
      level.vector_size = level.rows + std::max({level.a.halo.ghosts(), level.r.halo.ghosts(), read_from_above});
      read_from_above = level.p.halo.ghosts();
    }
    single_.allocate();
    unread_dot_ = Array<double>(context(), 1);
  }

  void run(const double* r, double magnitude, double* z, double* dot) override {
    const Level<Real>& top = levels_.front();
    {
      const Phase phase(context().timers(), "first sweep", 0, top.vector_bytes(3) + sizeof(double) * top.rows);
      single_.enter(r, 1 / magnitude);
    }
    const Iterate<Real> iterate = Walk(context(), levels_, single_).solve(0, shape_, top.fuses_last_step());
    const double swept = top.fuses_last_step() ? top.a.couplings.bytes() + top.vector_bytes(2) : 0;
    const Phase phase(context().timers(), "sweep", 0, swept + top.vector_bytes(2) + sizeof(double) * top.rows);
    single_.leave(iterate, {z, magnitude * packing_.scale, magnitude}, dot == nullptr ? unread_dot_.data() : dot);
  }

  double bytes(int number) const override { return levels_[number].bytes(); }
  double smoother_weight(int number) const override { return levels_[number].mean_weight(); }

 private:
  Level<Real>& at(int number, const JoinedCsr& matrix) {
    levels_.resize(std::max<std::size_t>(levels_.size(), number + 1));
    levels_[number].rows = matrix.local.rows;
    levels_[number].global_rows = matrix.rows.global_size();
    return levels_[number];
  }

  Packing packing_;
  CycleShape shape_ = CycleShape::v;
  std::vector<Level<Real>> levels_;
  SinglePasses<Real> single_;
  Array<double> unread_dot_;
};

}  // namespace

std::unique_ptr<Cycle> Cycle::create(Context& context, Index rows, Precision precision, double scale) {
  if (precision == Precision::full) return std::make_unique<CycleIn<double>>(context, rows, Packing{false, scale});
  return std::make_unique<CycleIn<float>>(context, rows, Packing{precision == Precision::mixed, scale});
}

}  // namespace cairn
