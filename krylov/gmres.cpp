// GMRES with the preconditioner on the right: x += M V y. That needs the basis V alone if M is linear. Otherwise, as
// for a cycle in float, it keeps each z = M v, and x += Z y: the flexible form.
#include <cmath>

#include "device/launch.hpp"
#include "krylov/basis.hpp"
#include "krylov/least_squares.hpp"

namespace cairn {
namespace {

// Real is the type of z.
template <class Real>
struct State {
  Pass& pass;
  Basis basis{pass.residual, pass.residual_norm};
  LeastSquares problem{pass.residual_norm};
  std::vector<Array<Real>> directions = {};
  Array<double> v = {}, w = {};
  Array<Real> z = {};

  // Returns whether the pass goes on.
  bool extend(const Operators& operators, const Basis::Products& products, Restart restart) {
    if (problem.size() > 0) problem.set_last_entry(basis.settle(products));
    pass.sound = products.own_square > 0 && std::isfinite(products.own_square);
    if (!pass.sound) return false;
    const std::vector<double> column = basis.add(operators, w, products);
    pass.sound = problem.add_column(column);
    return pass.sound && pass.proceed(problem.residual_norm()) && column.back() > 0 &&
           !restart.is_due(static_cast<int>(problem.size()), pass.residual_norm / problem.residual_norm());
  }
};

template <class Real>
std::vector<State<Real>> build_bases(const Operators& operators, std::vector<Pass>& passes, Restart restart,
                                     bool keeps_z) {
  using Own = State<Real>;
  std::vector<Own> states;
  std::vector<Own*> live;
  states.reserve(passes.size());
  for (Pass& pass : passes) live.push_back(&states.emplace_back(Own{pass}));

  while (!live.empty()) {
    std::vector<const Basis*> bases;
    for (Own* state : live) {
      state->basis.orthogonalise(operators);
      if (keeps_z || state->directions.empty()) state->directions.emplace_back(operators.context(), operators.rows());
      state->v = state->basis.vectors().back();
      state->z = state->directions.back();
      state->w = Array<double>(operators.context(), operators.rows());
      bases.push_back(&state->basis);
    }
    const std::vector<Basis::Products> products = [&] {
      const StreamOrder order = operators.stream_order(live.size());
      operators.precondition(columns_of(live, &Own::v), columns_of(live, &Own::z));
      operators.multiply(columns_of(live, &Own::z), columns_of(live, &Own::w));
      return Basis::products(operators, bases, columns_of(live, &Own::w));
    }();
    std::vector<Own*> going;
    for (std::size_t k = 0; k < live.size(); ++k) {
      if (live[k]->extend(operators, products[k], restart)) going.push_back(live[k]);
    }
    live = going;
  }
  return states;
}

template <class Real>
void with_both_bases(const Operators& operators, std::vector<Pass>& passes, Restart restart) {
  for (const State<Real>& state : build_bases<Real>(operators, passes, restart, true)) {
    combine(operators, state.directions, state.problem.solution(), state.pass.unit * operators.unit_of<Real>(), 1,
            state.pass.x);
  }
}

void with_one_basis(const Operators& operators, std::vector<Pass>& passes, Restart restart) {
  using Own = State<double>;
  std::vector<Own> states = build_bases<double>(operators, passes, restart, false);
  std::vector<Own*> moving;
  for (Own& state : states) {
    if (state.problem.size() == 0) continue;
    combine(operators, state.basis.vectors(), state.problem.solution(), 1, 0, state.w);
    moving.push_back(&state);
  }
  if (moving.empty()) return;
  operators.precondition(columns_of(moving, &Own::w), columns_of(moving, &Own::z));
  for (const Own* state : moving) {
    launch(operators.context(), operators.rows(), AddScaled{state->pass.unit, state->z, state->pass.x});
  }
}

}  // namespace

void gmres(const Operators& operators, std::vector<Pass>& passes, Restart restart, bool flexible) {
  if (!flexible && operators.preconditioner.exactly_linear()) return with_one_basis(operators, passes, restart);
  if (operators.meet_in_floats()) return with_both_bases<float>(operators, passes, restart);
  with_both_bases<double>(operators, passes, restart);
}

}  // namespace cairn
