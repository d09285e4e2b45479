#include "krylov/krylov.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "krylov/system.hpp"
#include "parcsr/vector.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;
using Systems = std::vector<System*>;

// For as long as a batch lasts.
class Reservation {
 public:
  Reservation(Operator& preconditioner, int columns) : preconditioner_(preconditioner) {
    if (columns > 1) preconditioner.context().ranks().together([&] { preconditioner.reserve_columns(columns); });
  }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { preconditioner_.reserve_columns(1); }

 private:
  Operator& preconditioner_;
};

void run_method(const Operators& operators, std::vector<Pass>& passes, const KrylovSettings& settings) {
  switch (settings.method) {
    case KrylovMethod::cg:
    case KrylovMethod::flexible_cg:
      return conjugate_gradients(operators, passes, settings.method == KrylovMethod::flexible_cg);
    case KrylovMethod::single_reduction_cg:
      return single_reduction_cg(operators, passes);
    case KrylovMethod::bicgstab:
      return bicgstab(operators, passes);
    case KrylovMethod::none:
      return stationary_iteration(operators, passes);
    case KrylovMethod::minres:
      return minres(operators, passes);
    case KrylovMethod::automatic:
    case KrylovMethod::gmres:
    case KrylovMethod::flexible_gmres:
      return gmres(operators, passes, settings.restart, settings.method == KrylovMethod::flexible_gmres);
  }
}

void solve_in_step(const Operators& operators, Systems live, const KrylovSettings& settings) {
  for (;;) {
    live.erase(std::remove_if(live.begin(), live.end(), [](const System* system) { return system->result(); }),
               live.end());
    if (live.empty()) return;
    std::vector<Pass> passes;
    for (System* system : live) passes.push_back(system->begin_pass());
    run_method(operators, passes, settings);
    for (System* system : live) system->restore_sums();
    System::measure(operators.a, live);
    for (std::size_t k = 0; k < live.size(); ++k) live[k]->end_pass(passes[k]);
  }
}

// The usual singular matrix has the constant vector for its null space. Only a failed solve pays for looking.
void examine_failures(Operator& a, const Systems& systems) {
  std::optional<NullSpace> guess;
  for (System* system : systems) {
    const Ending ending = system->result()->ending;
    if (ending == Ending::converged || ending == Ending::stopped || ending == Ending::slow) continue;
    if (!guess) guess.emplace(NullSpace::guess(a));
    system->examine(*guess);
  }
}

struct Given {
  Array<double> b, x;
  double b_magnitude;
  bool from_zero;
  KrylovResult* result;
};

void solve_batch(const Operators& operators, System::Shared& shared, const Given* batch, std::size_t count) {
  std::deque<System> storage;
  Systems systems;
  Systems with_guess;
  for (std::size_t k = 0; k < count; ++k) {
    systems.push_back(&storage.emplace_back(shared, batch[k].b, batch[k].x, batch[k].b_magnitude));
    if (!batch[k].from_zero) with_guess.push_back(systems.back());
  }
  System::measure(operators.a, with_guess);
  solve_in_step(operators, systems, shared.settings);
  if (shared.null_space.empty() && shared.settings.floating_parts == nullptr && !shared.stopped)
    examine_failures(shared.a, systems);
  for (std::size_t k = 0; k < count; ++k) *batch[k].result = *systems[k]->result();
}

}  // namespace

double equilibrated_tolerance(double tolerance) { return std::max(tolerance, std::pow(tolerance, 0.75)); }

std::vector<KrylovResult> krylov_solve_many(Operator& a, Operator& preconditioner, const std::vector<Array<double>>& b,
                                            const std::vector<Array<double>>& x, const KrylovSettings& settings) {
  Context& context = a.context();
  std::vector<KrylovResult> results(b.size());
  std::vector<Given> all;
  for (std::size_t k = 0; k < b.size(); ++k) {
    const std::string index = b.size() > 1 ? concatenate('[', k, ']') : "";
    const double b_magnitude = finite_magnitude(context, b[k], ("the right-hand side b" + index).c_str());
    const bool from_zero = finite_magnitude(context, x[k], ("the initial guess x" + index).c_str()) == 0;
    all.push_back({b[k], x[k], b_magnitude, from_zero, &results[k]});
  }
  const NullSpace null_space(a, settings.null_space);
  ProjectedOperator projected(preconditioner, null_space);
  Operators operators{a, null_space.empty() ? preconditioner : projected,
                      null_space.empty() ? settings.rounded : nullptr};
  operators.has_stream_transport = operators.recordable() && StreamOrder::connect(context);

  std::vector<Given> open;
  for (const Given& given : all) {
    if (given.b_magnitude == 0) {
      set_zero(context, given.x);
    } else {
      open.push_back(given);
    }
  }
  System::Shared shared{a, settings, null_space};
  const auto batch_from = [&](std::size_t first) {
    const auto count = static_cast<int>(std::min<std::size_t>(open.size() - first, most_columns));
    return count < settings.least_batch ? 1 : count;
  };
  const Reservation reservation(preconditioner, batch_from(0));
  for (std::size_t first = 0; first < open.size(); first += batch_from(first)) {
    solve_batch(operators, shared, &open[first], batch_from(first));
  }
  return results;
}

KrylovResult krylov_solve(Operator& a, Operator& preconditioner, const Array<double>& b, const Array<double>& x,
                          const KrylovSettings& settings) {
  return krylov_solve_many(a, preconditioner, {b}, {x}, settings).front();
}

}  // namespace cairn
