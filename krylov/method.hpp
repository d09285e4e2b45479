// What the Krylov methods share. A method improves each x from a given residual; krylov.cpp judges the results.
#pragma once

#include <functional>
#include <vector>

#include "device/array.hpp"
#include "device/stream_order.hpp"
#include "krylov/krylov.hpp"
#include "krylov/krylov_kernels.hpp"
#include "parcsr/operators/operator.hpp"

namespace cairn {

struct Operators {
  Operator &a, &preconditioner;
  RoundedSystem* rounded = nullptr;
  bool has_stream_transport = false;

  bool recordable() const { return a.recordable() && preconditioner.recordable(); }
  // The halos of a batch are allocated as they are sent.
  bool go_in_stream_order(std::size_t columns) const { return has_stream_transport && columns == 1; }
  // Collective. For an iteration that is not replayed.
  StreamOrder stream_order(std::size_t columns) const {
    return StreamOrder::after_meeting(context(), go_in_stream_order(columns));
  }

  Context& context() const { return a.context(); }
  Index rows() const { return a.rows(); }
  Phase vector_phase(double bytes_a_row) const {
    return {context().timers(), "krylov vectors", 0, bytes_a_row * rows()};
  }
  // Whether the vectors z = M r can be floats.
  bool meet_in_floats() const { return preconditioner.float_results() != nullptr && a.float_operands() != nullptr; }

  // What a 1 in a vector z of this type stands for.
  template <class Real>
  double unit_of() const {
    return std::is_same_v<Real, float> ? preconditioner.float_results()->unit() : 1;
  }
  void precondition(const Columns<double>& r, const Columns<double>& z, Batch<double>* dots = nullptr) const {
    preconditioner.apply_many(r.read_only(), z, dots);
  }
  void precondition(const Columns<double>& r, const Columns<float>& z, Batch<double>* dots = nullptr) const {
    preconditioner.float_results()->apply_to_floats(r.read_only(), z, dots);
  }
  void multiply(const Columns<double>& z, const Columns<double>& w, Batch<double>* dots = nullptr) const {
    a.apply_many(z.read_only(), w, dots);
  }
  void multiply(const Columns<float>& z, const Columns<double>& w, Batch<double>* dots = nullptr) const {
    a.float_operands()->apply_from_floats(z.read_only(), unit_of<float>(), w, dots);
  }
};

// The work on one right-hand side.
struct Pass {
  double* x;
  // (b - A x) / unit, where `unit` is a power of two near the size of b. The method may overwrite it.
  Array<double> residual;
  double unit;
  double residual_norm;
  // Hears the norm that the method expects of the residual after each iteration, and returns whether to go on.
  std::function<bool(double norm)> proceed;
  // Makes `residual` that of the present x, and returns its norm. It is empty where the method must not do so.
  std::function<double()> renew_residual = {};
  // A method that breaks down clears this. x then holds the last sound iterate.
  bool sound = true;
};

// Each takes at most most_columns passes in step, and goes on until all have ended.
void conjugate_gradients(const Operators& operators, std::vector<Pass>& passes, bool flexible);
void single_reduction_cg(const Operators& operators, std::vector<Pass>& passes);
void bicgstab(const Operators& operators, std::vector<Pass>& passes);
void minres(const Operators& operators, std::vector<Pass>& passes);
void stationary_iteration(const Operators& operators, std::vector<Pass>& passes);
// A pass ends where the method restarts.
void gmres(const Operators& operators, std::vector<Pass>& passes, Restart restart, bool flexible);

// A vector of each state.
template <class State, class Real>
Columns<Real> columns_of(const std::vector<State*>& states, Array<Real> State::*vector) {
  Columns<Real> columns;
  for (const State* state : states) columns.add(state->*vector);
  return columns;
}

}  // namespace cairn
