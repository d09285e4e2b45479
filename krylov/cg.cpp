// Conjugate gradients. The flexible form makes each direction conjugate to the one before by an explicit product, and
// so bears a preconditioner that is not symmetric, or varies.
#include "device/launch.hpp"
#include "krylov/cg_kernels.hpp"
#include "krylov/replay.hpp"
#include "parcsr/vector.hpp"

namespace cairn {
namespace {

// Judges an iteration, and takes the pending step along p if it is the last.
template <class Real>
bool goes_on(const Operators& operators, Pass& pass, Progress progress, bool indefinite,
             const TakeLastStep<Real>& step) {
  pass.sound = std::isfinite(progress.residual_squared) && progress.step != 0 && !indefinite;
  if (!pass.sound) return false;
  if (pass.proceed(std::sqrt(progress.residual_squared))) return true;
  launch(operators.context(), operators.rows(), step);
  return false;
}

// With definite symmetric operators, of either sign, alpha keeps its sign.
class SignWatch {
 public:
  bool sees_change(double alpha) {
    if (first_ == 0) first_ = alpha;
    return (alpha < 0) != (first_ < 0);
  }

 private:
  double first_ = 0;
};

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
        [&](State& state, Progress progress) {
          return goes_on(operators_, state.pass, progress, !flexible_ && state.sign.sees_change(progress.step),
                         TakeLastStep<Real>{state.scalars, state.pass.unit * unit_, state.p, state.pass.x});
        });
  }

 private:
  struct State {
    Pass& pass;
    Array<double> r, q;
    Array<Real> z, p;
    Array<CgScalars> scalars;
    SignWatch sign = {};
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

  const Operators& operators_;
  Context& context_;
  Index rows_;
  bool flexible_;
  double unit_;
  Array<Batch<double>> dots_;
};

// CG with x alone in doubles. Rounding makes r drift from the true residual by some 1e-7 of the largest that it has
// been, so the true one takes its place long before that counts: the reliable updates of Sleijpen and van der Vorst.
class RoundedCg {
 public:
  RoundedCg(const Operators& operators, Pass& pass)
      : operators_(operators),
        context_(operators.context()),
        system_(*operators.rounded),
        pass_(pass),
        z_(reinterpret_cast<float*>(pass.residual.data())),
        p_(has_ghosts() ? Array<float>(context_, system_.operand_size())
                        : Array<float>::borrow(z_ + operators.rows(), operators.rows())),
        scalars_(zeros<CgScalars>(context_, 1)),
        dots_(context_, 2),
        last_step_{scalars_, pass.unit * system_.unit(), p_, pass.x, system_.places()} {}

  void run() {
    system_.set_residual(pass_.residual);
    std::vector<State> states{{pass_.residual_norm}};
    iterate_in_step(
        operators_, states, [&](const std::vector<State*>& /*only*/, Progress* progress) { queue(progress); },
        [&](State& state, Progress progress) {
          return goes_on(operators_, pass_, progress, state.sign.sees_change(progress.step), last_step_) &&
                 follow(state, std::sqrt(progress.residual_squared));
        });
  }

 private:
  // A slow solve needs its directions to stay conjugate for long, so it gets smaller jolts, which cost it little.
  static bool is_due(double fall, int iterations) { return fall < 5e-5 || (fall < 0.1 && iterations >= 16); }

  struct State {
    double largest_norm;  // since r was last true, as the next
    int iterations = 0;
    SignWatch sign = {};
  };

  bool has_ghosts() const { return system_.operand_size() > operators_.rows(); }

  void queue(Progress* progress) const {
    double *const rz = dots_, *const pq = rz + 1;
    float* const q = z_;
    system_.precondition(z_, rz);
    sum_over_ranks(context_, rz, 1);
    {
      const Phase phase = operators_.vector_phase(2 * sizeof(double) + 3 * sizeof(float));
      launch(context_, operators_.rows(),
             AdvanceDirection<float>{scalars_, rz, last_step_.unit, z_, p_, pass_.x, last_step_.places});
    }
    system_.multiply(p_, q, pq);
    sum_over_ranks(context_, pq, 1);
    const Phase phase = operators_.vector_phase(5 * sizeof(float));
    reduce_into(context_, operators_.rows(), ReduceRoundedResidual{scalars_, rz, pq, q, system_.residual()}, progress);
  }

  // False if the true residual is much the larger, as at the limit of doubles. The directions are then of no use.
  bool follow(State& state, double norm) const {
    state.largest_norm = std::max(state.largest_norm, norm);
    if (!is_due(norm / state.largest_norm, ++state.iterations)) return true;
    launch(context_, operators_.rows(), last_step_);
    context_.runtime().fill_bytes(&scalars_.data()->alpha, 0, sizeof(double));
    const Count displaced = has_ghosts() ? 0 : p_.size();
    copy(context_, p_.data(), displaced, system_.spare());
    if (!(pass_.renew_residual() < 4 * norm)) return false;
    system_.set_residual(pass_.residual);
    copy(context_, system_.spare(), displaced, p_.data());
    state.largest_norm = norm;
    state.iterations = 0;
    return true;
  }

  const Operators& operators_;
  Context& context_;
  RoundedSystem& system_;
  Pass& pass_;
  // Between two true residuals, the place of those holds z or q, and also p if that needs no room for ghosts.
  float* z_;
  Array<float> p_;
  Array<CgScalars> scalars_;
  Array<double> dots_;
  TakeLastStep<float> last_step_;
};

}  // namespace

void conjugate_gradients(const Operators& operators, std::vector<Pass>& passes, bool flexible) {
  if (operators.rounded != nullptr && !flexible && passes.size() == 1 && passes.front().renew_residual) {
    return RoundedCg(operators, passes.front()).run();
  }
  if (operators.meet_in_floats()) return Cg<float>(operators, flexible).run(passes);
  Cg<double>(operators, flexible).run(passes);
}

}  // namespace cairn
