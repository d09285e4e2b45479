// Conjugate gradients in the order of Chronopoulos and Gear: A multiplies u = M r rather than the direction p, and
// s = A p follows by a recurrence, so all products of an iteration are summed over the ranks at once.
//
// p . s and the next residual's square are expanded into products of the vectors at hand. The first so needs no
// orthogonality, which a cycle in float keeps only roughly, and the second ends the solve without a spare cycle.
#include <algorithm>
#include <cmath>

#include "device/launch.hpp"
#include "krylov/method.hpp"
#include "krylov/single_reduction_cg_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

// The type of z is Real. The direction is double, since no product with A would make up for its rounding.
template <class Real>
class SingleReductionCg {
 public:
  explicit SingleReductionCg(const Operators& operators)
      : operators_(operators),
        context_(operators.context()),
        rows_(operators.rows()),
        unit_(operators.unit_of<Real>()) {}

  void run(std::vector<Pass>& passes) const {
    std::vector<State> states;
    states.reserve(passes.size());
    Live live;
    for (Pass& pass : passes) {
      states.push_back({pass,
                        pass.residual,
                        {context_, rows_},
                        zeros<double>(context_, rows_),
                        zeros<double>(context_, rows_),
                        {context_, rows_}});
      live.push_back(&states.back());
    }
    while (!live.empty()) {
      const std::vector<CgProducts> products = apply_operators(live);
      Live going;
      for (std::size_t k = 0; k < live.size(); ++k) {
        if (step(*live[k], products[k])) going.push_back(live[k]);
      }
      live = going;
    }
  }

 private:
  struct State {
    Pass& pass;
    Array<double> r, w, p, s;
    Array<Real> z;
    double ru = 0, ps = 0, alpha = 0;  // of the previous iteration
  };
  using Live = std::vector<State*>;

  std::vector<CgProducts> apply_operators(const Live& live) const {
    const StreamOrder order = operators_.stream_order(live.size());
    operators_.precondition(columns_of(live, &State::r), columns_of(live, &State::z));
    operators_.multiply(columns_of(live, &State::z), columns_of(live, &State::w));
    static_assert(most_columns * sizeof(CgProducts) <= Runtime::mailbox_bytes);
    auto* const parts = static_cast<CgProducts*>(context_.runtime().mailbox());
    const auto count = static_cast<int>(live.size());
    {
      const Phase phase = operators_.vector_phase((3.0 * sizeof(double) + sizeof(Real)) * count);
      for (int k = 0; k < count; ++k) {
        const State& state = *live[k];
        reduce_into(context_, rows_, FormCgProducts<Real>{unit_, state.z, state.r, state.w, state.s}, parts + k);
      }
    }
    context_.runtime().synchronize();
    std::vector<CgProducts> sums(parts, parts + count);
    constexpr int numbers_each = sizeof(CgProducts) / sizeof(double);
    context_.ranks().all_reduce(reinterpret_cast<double*>(sums.data()), count * numbers_each,
                                Communicator::Reduction::sum);
    return sums;
  }

  // Returns whether to go on.
  bool step(State& state, const CgProducts& dot) const {
    const double beta = state.ru == 0 ? 0 : dot.ru / state.ru;
    const double ps = dot.uw + beta * (2 * dot.us + beta * state.ps);
    const double rs = dot.rw + beta * dot.rs;
    const double ss = dot.ww + beta * (2 * dot.ws + beta * dot.ss);
    const double alpha = dot.ru / ps;
    const double next_rr = dot.rr - alpha * (2 * rs - alpha * ss);
    // With definite symmetric operators, of either sign, alpha keeps its sign.
    const bool indefinite = state.alpha != 0 && (alpha < 0) != (state.alpha < 0);
    state.pass.sound = std::isfinite(next_rr) && alpha != 0 && !indefinite;
    if (!state.pass.sound) return false;

    state.ru = dot.ru;
    state.ps = ps;
    state.alpha = alpha;
    {
      const Phase phase = operators_.vector_phase(9.0 * sizeof(double) + sizeof(Real));
      launch(context_, rows_,
             TakeCgStep<Real>{alpha, beta, unit_, state.pass.unit, state.z, state.w, state.p, state.s, state.pass.x,
                              state.r});
    }
    return state.pass.proceed(std::sqrt(std::max(next_rr, 0.0)));
  }

  const Operators& operators_;
  Context& context_;
  Index rows_;
  double unit_;
};

}  // namespace

void single_reduction_cg(const Operators& operators, std::vector<Pass>& passes) {
  if (operators.meet_in_floats()) return SingleReductionCg<float>(operators).run(passes);
  SingleReductionCg<double>(operators).run(passes);
}

}  // namespace cairn
