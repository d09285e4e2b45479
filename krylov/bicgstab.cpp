// BiCGStab with the preconditioner on the right. An iteration applies each operator twice. x follows the vectors that
// M returned, so M need not be linear.
#include "device/launch.hpp"
#include "krylov/bicgstab_kernels.hpp"
#include "krylov/replay.hpp"
#include "parcsr/vector.hpp"
#include "parcsr/vector_kernels.hpp"

namespace cairn {
namespace {

struct State {
  Pass& pass;
  Array<double> r, shadow, p, z, v, t;
  Array<BicgScalars> scalars;
  bool has_moved = false;

  HalfStep half_step(const double* image) const { return {pass.unit, z, image, pass.x, r}; }
};
using Live = std::vector<State*>;

void dots_with_shadow(const Operators& operators, const Live& live, Array<double> State::*vector, double* dots) {
  const Phase phase = operators.vector_phase(2.0 * sizeof(double) * live.size());
  for (std::size_t k = 0; k < live.size(); ++k) {
    reduce_into(operators.context(), operators.rows(), Dot{live[k]->shadow, live[k]->*vector}, dots + k);
  }
  sum_over_ranks(operators.context(), dots, static_cast<int>(live.size()));
}

void queue_bicg_half(const Operators& operators, const Live& live, double* rho, double* shadow_v) {
  dots_with_shadow(operators, live, &State::r, rho);
  {
    const Phase phase = operators.vector_phase(4.0 * sizeof(double) * live.size());
    for (std::size_t k = 0; k < live.size(); ++k) {
      const State& state = *live[k];
      launch(operators.context(), operators.rows(), TurnDirection{state.scalars, rho + k, state.r, state.v, state.p});
    }
  }
  operators.precondition(columns_of(live, &State::p), columns_of(live, &State::z));
  operators.multiply(columns_of(live, &State::z), columns_of(live, &State::v));
  dots_with_shadow(operators, live, &State::v, shadow_v);
  const Phase phase = operators.vector_phase(6.0 * sizeof(double) * live.size());
  for (std::size_t k = 0; k < live.size(); ++k) {
    launch(operators.context(), operators.rows(),
           TakeBicgStep{live[k]->half_step(live[k]->v), rho + k, shadow_v + k, live[k]->scalars});
  }
}

void queue_stabilising_half(const Operators& operators, const Live& live, BicgDots* dots, Progress* progress) {
  Context& context = operators.context();
  operators.precondition(columns_of(live, &State::r), columns_of(live, &State::z));
  operators.multiply(columns_of(live, &State::z), columns_of(live, &State::t));
  const Phase phase = operators.vector_phase(8.0 * sizeof(double) * live.size());
  for (std::size_t k = 0; k < live.size(); ++k) {
    reduce_into(context, operators.rows(), DotsWithImage{live[k]->t, live[k]->r}, dots + k);
  }
  sum_over_ranks(context, reinterpret_cast<double*>(dots), 2 * static_cast<int>(live.size()));
  for (std::size_t k = 0; k < live.size(); ++k) {
    reduce_into(context, operators.rows(),
                TakeStabilisingStep{live[k]->half_step(live[k]->t), dots + k, live[k]->scalars}, progress + k);
  }
}

// A pass that gets stuck after a start only ends: the next has a new shadow residual.
bool goes_on(State& state, Progress progress) {
  const bool moved = progress.step != 0;
  state.has_moved = state.has_moved || moved;
  state.pass.sound = state.has_moved && std::isfinite(progress.residual_squared);
  return state.pass.sound && state.pass.proceed(std::sqrt(progress.residual_squared)) && moved;
}

}  // namespace

void bicgstab(const Operators& operators, std::vector<Pass>& passes) {
  Context& context = operators.context();
  const auto vector = [&] { return Array<double>(context, operators.rows()); };
  std::vector<State> states;
  for (Pass& pass : passes) {
    states.push_back({pass, pass.residual, clone(context, pass.residual), vector(), vector(), vector(), vector(),
                      zeros<BicgScalars>(context, 1)});
  }
  const Array<double> rho(context, most_columns);
  const Array<double> shadow_v(context, most_columns);
  const Array<BicgDots> dots(context, most_columns);
  const auto queue = [&](const Live& live, Progress* progress) {
    queue_bicg_half(operators, live, rho, shadow_v);
    queue_stabilising_half(operators, live, dots, progress);
  };
  iterate_in_step(operators, states, queue, goes_on);
}

}  // namespace cairn
