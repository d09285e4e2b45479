// Conjugate gradients. The flexible form makes each direction conjugate to the one before by an explicit product, and
// so bears a preconditioner that is not symmetric, or varies.
#include "device/launch.hpp"
#include "krylov/cg_kernels.hpp"
#include "krylov/replay.hpp"
#include "parcsr/vector.hpp"

namespace cairn {
namespace {

// The type of z and p is Real. Rounding p harms only conjugacy, since x and r follow the p that is stored.
template <class Real>
class Cg {
 public:
  Cg(const Operators& operators, bool flexible)
      : operators_(operators),
        context_(operators.context()),
        rows_(operators.rows()),
        flexible_(flexible),
        unit_(operators.unit_of<Real>()),
        dots_(context_, 3) {}

  void run(std::vector<Pass>& passes) {
    std::vector<State> states;
    for (Pass& pass : passes) {
      const Array<double> q(context_, rows_);
      // Unless it is needed later, q is dead while z lives.
      const auto z =
          flexible_ ? Array<Real>(context_, rows_) : Array<Real>::borrow(reinterpret_cast<Real*>(q.data()), rows_);
      states.push_back({pass, pass.residual, q, z, {context_, rows_}, zeros<CgScalars>(context_, 1)});
    }
    iterate_in_step(
        operators_, states, [&](const Live& live, Progress* progress) { queue(live, progress); },
        [&](State& state, Progress progress) { return goes_on(state, progress); });
  }

 private:
  struct State {
    Pass& pass;
    Array<double> r, q;
    Array<Real> z, p;
    Array<CgScalars> scalars;
    double first_alpha = 0;
  };
  using Live = std::vector<State*>;

  void queue(const Live& live, Progress* progress) const {
    const auto count = static_cast<int>(live.size());
    Batch<double>* const rz = dots_;
    Batch<double>* const pq = rz + 1;
    operators_.precondition(columns_of(live, &State::r), columns_of(live, &State::z), rz);
    sum_over_ranks(context_, rz->at, count);
    advance(live, flexible_ ? dots_with_change(live) : rz);
    operators_.multiply(columns_of(live, &State::p), columns_of(live, &State::q), pq);
    sum_over_ranks(context_, pq->at, count);
    const Phase phase = operators_.vector_phase(3.0 * sizeof(double) * count);
    for (int k = 0; k < count; ++k) {
      const State& state = *live[k];
      reduce_into(context_, rows_, ReduceResidual{state.scalars, rz->at + k, pq->at + k, state.q, state.r},
                  progress + k);
    }
  }

  const Batch<double>* dots_with_change(const Live& live) const {
    const auto count = static_cast<int>(live.size());
    Batch<double>* const dots = dots_ + 2;
    const Phase phase = operators_.vector_phase(1.0 * (sizeof(double) + sizeof(Real)) * count);
    for (int k = 0; k < count; ++k) {
      reduce_into(context_, rows_, DotWithChange<Real>{live[k]->scalars, unit_, live[k]->z, live[k]->q}, dots->at + k);
    }
    sum_over_ranks(context_, dots->at, count);
    return dots;
  }

  void advance(const Live& live, const Batch<double>* numerators) const {
    const Phase phase = operators_.vector_phase((2.0 * sizeof(double) + 3 * sizeof(Real)) * live.size());
    const double* numerator = numerators->at;
    for (const State* state : live) {
      launch(context_, rows_,
             AdvanceDirection<Real>{state->scalars, numerator++, state->pass.unit * unit_, state->z, state->p,
                                    state->pass.x});
    }
  }

  bool goes_on(State& state, Progress progress) const {
    const double alpha = progress.step;
    if (state.first_alpha == 0) state.first_alpha = alpha;
    // With definite symmetric operators, of either sign, alpha keeps its sign.
    const bool indefinite = !flexible_ && (alpha < 0) != (state.first_alpha < 0);
    state.pass.sound = std::isfinite(progress.residual_squared) && alpha != 0 && !indefinite;
    if (!state.pass.sound) return false;
    if (state.pass.proceed(std::sqrt(progress.residual_squared))) return true;
    launch(context_, rows_, TakeLastStep<Real>{state.scalars, state.pass.unit * unit_, state.p, state.pass.x});
    return false;
  }

  const Operators& operators_;
  Context& context_;
  Index rows_;
  bool flexible_;
  double unit_;
  Array<Batch<double>> dots_;
};

}  // namespace

void conjugate_gradients(const Operators& operators, std::vector<Pass>& passes, bool flexible) {
  if (operators.meet_in_floats()) return Cg<float>(operators, flexible).run(passes);
  Cg<double>(operators, flexible).run(passes);
}

}  // namespace cairn
