// The preconditioner as a solver by itself:  x += M r.
#include "device/launch.hpp"
#include "krylov/replay.hpp"

namespace cairn {
namespace {

// A residual may grow for a while if M A is far from normal, but not by this much.
constexpr double divergence = 1e6;

struct State {
  Pass& pass;
  Array<double> r, z, q;
};

}  // namespace

void stationary_iteration(const Operators& operators, std::vector<Pass>& passes) {
  Context& context = operators.context();
  const Index rows = operators.rows();
  std::vector<State> states;
  for (Pass& pass : passes) states.push_back({pass, pass.residual, {context, rows}, {context, rows}});

  const auto queue = [&](const std::vector<State*>& live, Progress* progress) {
    operators.precondition(columns_of(live, &State::r), columns_of(live, &State::z));
    operators.multiply(columns_of(live, &State::z), columns_of(live, &State::q));
    const Phase phase = operators.vector_phase(3.0 * sizeof(double) * live.size());
    for (const State* state : live) reduce_into(context, rows, SubtractImage{state->q, state->r}, progress++);
  };
  iterate_in_step(operators, states, queue, [&](State& state, Progress progress) {
    const double norm = std::sqrt(progress.residual_squared);
    state.pass.sound = progress.step != 0 && norm < divergence * state.pass.residual_norm;
    if (!state.pass.sound) return false;
    launch(context, rows, AddScaled{state.pass.unit, state.z, state.pass.x});
    return state.pass.proceed(norm);
  });
}

}  // namespace cairn
