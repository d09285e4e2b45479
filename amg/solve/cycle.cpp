#include "amg/solve/cycle.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "amg/solve/batch_passes.hpp"
#include "amg/solve/rounded_cycle.hpp"
#include "amg/solve/twin.hpp"
#include "device/stream_order.hpp"

namespace cairn {
namespace {

template <class Real>
class CycleIn final : public Cycle, private FloatResults {
 public:
  CycleIn(Context& context, Index rows, Packing packing)
      : Cycle(context, rows), packing_(packing), single_(context, levels_) {}

  void set_smoothed(int number, Grid grid, const CycleOptions& options, const LevelTraits& traits) override {
    shape_ = options.cycle == CycleShape::automatic ? CycleShape::v : options.cycle;
    Level<Real>& level = at(number, grid.a);
    level.set_smoothed(context(), number, std::move(grid),
                       {packing_.may_narrow, packing_.scale, traits.stands_in, traits.symmetric}, options, traits);
  }

  void set_direct(int number, const JoinedCsr& a, const CycleOptions& options) override {
    if (options.coarse_solver == CoarseSolver::smoother) {
      return set_smoothed(number, make_grid(context(), a), options, {false, true, 1, {}});
    }
    at(number, a).set_direct(context(), a, packing_.scale, options.coarse_solver);
  }

  void set_transfers(int number, JoinedCsr p, const Halo& halo_of_p, JoinedCsr r) override {
    Level<Real>& level = at(number, p);
    level.has_transfers = true;
    level.r = Transfer<Real>(context(), r, Halo(context(), r), packing_.may_narrow);
    r = {};  // this is near setup's peak of memory
    level.p = Transfer<Real>(context(), p, halo_of_p, packing_.may_narrow);
  }

  void set_sweeps(const CycleOptions& options) override {
    twins_ = {};
    for (int number = 0; number < static_cast<int>(levels_.size()); ++number) {
      if (levels_[number].relaxer) levels_[number].set_steps(context(), number, options);
    }
  }

  void set_callers_rows(const Array<Index>& rows) override { levels_.front().callers_rows = rows; }

  void finish() override {
    Index read_from_above = 0;
    for (Level<Real>& level : levels_) {
      level.vector_size = level.rows + std::max({level.a.halo.ghosts(), level.r.halo.ghosts(), read_from_above});
      read_from_above = level.p.halo.ghosts();
    }
    single_.allocate();
    unread_dots_ = Array<Batch<double>>(context(), 1);
    rounded_.reset();
    if constexpr (in_floats) {
      if (levels_.front().a.couplings.keeps_remainders()) rounded_.emplace(context(), levels_, single_, shape_, unit());
    }
  }

  void reserve_columns(int count) override {
    batch_.reset();
    if (count > 1 && std::all_of(levels_.begin(), levels_.end(), BatchPasses<Real>::can_take)) {
      batch_.emplace(context(), levels_, count);
    }
  }

  void apply_many(const Columns<const double>& r, const Columns<double>& z, Batch<double>* dots) override {
    if (!takes_together(r)) return Operator::apply_many(r, z, dots);
    run_together(r, z, dots);
  }

  bool exactly_linear() const override { return !in_floats; }
  FloatResults* float_results() override { return in_floats ? this : nullptr; }
  RoundedSystem* rounded_system() override { return rounded_ ? &*rounded_ : nullptr; }

  double bytes(int number) const override { return levels_[number].bytes(); }
  double smoother_weight(int number) const override { return levels_[number].mean_weight(); }
  Traffic traffic(int number) const override { return levels_[number].traffic(); }

 private:
  template <class>
  friend class CycleIn;

  static constexpr bool in_floats = std::is_same_v<Real, float>;

  void run(const double* r, double magnitude, double* z, double* dot) override {
    run_on(
        single_, sizeof(double), [&] { single_.enter(r, 1 / magnitude); },
        [&](const Iterate<Real>& iterate) {
          single_.leave(iterate, CycleExit<double>{z, magnitude * unit(), magnitude, places()},
                        dot == nullptr ? unread_dots_.data()->at : dot);
        });
  }

  Cycle& linear_form(bool transposed) override {
    const Relaxer<Real>* const relaxer = levels_.front().relaxer.get();
    if (!in_floats && !transposed && (relaxer == nullptr || relaxer->equals_its_twin())) return *this;
    std::unique_ptr<Cycle>& kept = twins_[transposed ? 1 : 0];
    if (kept) return *kept;
    auto twin = std::make_unique<CycleIn<double>>(context(), rows(), Packing{false, packing_.scale});
    twin->shape_ = shape_;
    twin->transposed_ = transposed;
    for (const Level<Real>& level : levels_) twin->levels_.push_back(twin_of(context(), level, transposed));
    twin->finish();
    context().ranks().meet();  // all ranks keep it, or none
    kept = std::move(twin);
    return *kept;
  }

  double unit() const override { return packing_.scale; }

  void apply_to_floats(const Columns<const double>& r, const Columns<float>& z, Batch<double>* dots) override {
    if constexpr (in_floats) {
      if (takes_together(r)) return run_together(r, z, dots);
      for (int k = 0; k < r.count; ++k) {
        run_on(
            single_, sizeof(float), [&] { single_.enter(r.at[k], 1); },
            [&](const Iterate<float>& iterate) {
              single_.leave(iterate, CycleExit<float>{z.at[k], 1, unit(), places()}, or_unread(dots)->at + k);
            });
      }
    }
  }

  RowPlaces places() const { return {levels_.front().callers_rows}; }

  bool takes_together(const Columns<const double>& r) const {
    return batch_ && r.count > 1 && r.count <= batch_->capacity();
  }
  Batch<double>* or_unread(Batch<double>* dots) const { return dots == nullptr ? unread_dots_.data() : dots; }

  template <class Result>
  void run_together(const Columns<const double>& r, const Columns<Result>& z, Batch<double>* dots) {
    batch_->set_columns(r.count);
    run_on(
        *batch_, sizeof(Result), [&] { batch_->enter(r); },
        [&](const Iterate<Real>& iterate) {
          batch_->leave(iterate, BatchExit<Result>{z, unit(), places()}, or_unread(dots));
        });
  }

  template <class Passes, class Enter, class Leave>
  void run_on(const Passes& passes, double result_bytes, const Enter& enter, const Leave& leave) const {
    const Level<Real>& top = levels_.front();
    const Walk walk(context(), levels_, passes, transposed_);
    {
      const Phase phase =
          walk.timed("first sweep", 0, top.vector_bytes(1), top.vector_bytes(2) + sizeof(double) * top.rows);
      enter();
    }
    walk.run(shape_, result_bytes, leave);
  }

  Level<Real>& at(int number, const JoinedCsr& matrix) {
    twins_ = {};
    levels_.resize(std::max<std::size_t>(levels_.size(), number + 1));
    levels_[number].rows = matrix.local.rows;
    levels_[number].global_rows = matrix.rows.global_size();
    return levels_[number];
  }

  Packing packing_;
  CycleShape shape_ = CycleShape::v;
  bool transposed_ = false;
  std::vector<Level<Real>> levels_;
  std::array<std::unique_ptr<Cycle>, 2> twins_;  // plain and transposed
  SinglePasses<Real> single_;
  std::optional<BatchPasses<Real>> batch_;
  std::optional<RoundedCycle> rounded_;
  Array<Batch<double>> unread_dots_;
};

}  // namespace

void Cycle::run_alone(const double* r, double largest, double* z) {
  const bool in_stream_order = StreamOrder::connect(context());
  const StreamOrder order(context(), in_stream_order);
  run(r, largest == 0 ? 1 : power_of_two(exponent_of(largest)), z, nullptr);
  if (in_stream_order) context().runtime().synchronize();
}

std::unique_ptr<Cycle> Cycle::create(Context& context, Index rows, Precision precision, double scale) {
  if (precision == Precision::full) return std::make_unique<CycleIn<double>>(context, rows, Packing{false, scale});
  return std::make_unique<CycleIn<float>>(context, rows, Packing{precision == Precision::mixed, scale});
}

}  // namespace cairn
