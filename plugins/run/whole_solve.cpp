#include "plugins/run/whole_solve.hpp"

#include "plugins/common/goal.hpp"

namespace cairn::takeover {
namespace {

using namespace plugin;

// A solve with a lower limit is an inner one, which is meant to fall short.
constexpr int64_t least_iterations_for_fallbacks = 20;

struct Log {
  std::vector<double>& history;
  bool prints;

  static int hear(const char* stage, int step, double residual, void* user) noexcept {
    const Log& log = *static_cast<Log*>(user);
    if (std::string_view(stage) != "solve") return 0;
    if (log.prints) std::printf("cairn: iteration %d, relative residual %.6e\n", step, residual);
    return attempt([&] { log.history.push_back(residual); }).status == CAIRN_SUCCESS ? 0 : 1;
  }
};

class WholeSolve {
 public:
  WholeSolve(Preconditioner& cairn, const System& system, const Goal& goal) : cairn_(cairn), goal_(goal) {
    together(cairn.ranks(), [&] {
      b_.emplace(cairn.vector(entries(system.b, "b", cairn.local_rows())));
      x_.emplace(cairn.vector(entries(system.x, "x", cairn.local_rows())));
      if (goal.residual != nullptr) {
        r_.emplace(cairn.vector(entries(goal.residual, "r", cairn.local_rows()), false));
      } else if (goal.in_cycles_norm || goal.relative_to_start) {
        own_r_ = new_vector();
      }
    });
  }

  Reached run() {
    Reached reached;
    reached.b_norm = norm(b_->get());
    double tolerance = goal_.tolerance;
    const double unit = goal_.relative_to_start && reached.b_norm > 0 ? norm(residual()) / reached.b_norm : 1;
    if (reached.b_norm > 0) tolerance = std::max(tolerance * unit, goal_.absolute / reached.b_norm);
    set_goal(cairn_, tolerance, goal_.max_iterations);
    reached.converged = solve(reached);
    if (!reached.converged) reached.shortfall = cairn_last_error();
    reached.iterations = static_cast<int>(cairn_.statistic("iterations"));
    reached.residual = unit > 0 ? cairn_.statistic("residual") / unit : 0;
    x_->write_back();
    if (r_ || goal_.in_cycles_norm) residual();
    if (r_) r_->write_back();
    if (goal_.in_cycles_norm && reached.b_norm > 0) judge_in_cycles_norm(reached);
    return reached;
  }

 private:
  Owned<cairn_vector> new_vector() const {
    cairn_vector* vector = nullptr;
    check(cairn_vector_create(cairn_.context(), cairn_.local_rows(), &vector));
    return Owned<cairn_vector>(vector);
  }

  cairn_vector* r() const { return r_ ? r_->get() : own_r_.get(); }

  cairn_vector* residual() const {
    check(cairn_matrix_apply(cairn_.matrix(), x_->get(), r()));
    check(cairn_vector_combine(1, b_->get(), -1, r()));
    return r();
  }

  bool solve(Reached& reached) const {
    int rank = 0;
    MPI_Comm_rank(cairn_.ranks(), &rank);
    Log log{reached.history, goal_.prints && rank == 0};
    const bool listens = !on_all(cairn_.ranks(), !goal_.prints && !goal_.logs);
    const Preconditioner::Monitoring monitoring(cairn_, listens ? Log::hear : nullptr, &log);
    return cairn_.solve(b_->get(), x_->get());
  }

  void judge_in_cycles_norm(Reached& reached) const {
    Owned<cairn_vector> z;
    together(cairn_.ranks(), [&] { z = new_vector(); });
    const auto size_of = [&](const cairn_vector* vector) {
      check(cairn_solver_apply(cairn_.solver(), vector, z.get()));
      return std::sqrt(std::abs(dot(vector, z.get())));
    };
    const double of_b = size_of(b_->get()), of_r = size_of(r());
    reached.residual = of_r / of_b;
    reached.converged = of_r <= std::max(goal_.tolerance * of_b, goal_.absolute);
  }

  Preconditioner& cairn_;
  const Goal& goal_;
  std::optional<Preconditioner::Vector> b_, x_, r_;
  Owned<cairn_vector> own_r_;
};

}  // namespace

bool has_failed(const Reached& reached, const Goal& goal) {
  constexpr int64_t greatest_budget = 99;
  if (reached.converged || reached.shortfall.empty()) return false;
  if (reached.iterations >= goal.max_iterations) return goal.max_iterations > greatest_budget;
  return !(reached.residual <= std::max(std::sqrt(goal.tolerance), 1e-6));
}

Reached solve_whole(Preconditioner& cairn, const Settings& settings, const System& system, const Goal& goal,
                    bool& other_operator) {
  // A program may solve with another matrix than it set up for, or change that one in place, and tells nobody.
  Rows rows;
  together(cairn.ranks(), [&] { rows = read_rows(system.a, cairn.ranks()); });
  other_operator = cairn.set_operator(rows) || other_operator;

  cairn.set_option("krylov", other_operator && !goal.symmetric ? "gmres" : "auto");
  cairn.set_option("fallback", goal.max_iterations < least_iterations_for_fallbacks ? "off" : "on");
  for (const auto& [name, value] : settings.options) {
    if (is_krylov_option(name)) cairn.set_option(name.c_str(), value.c_str());
  }
  mark_written(system.x);
  return WholeSolve(cairn, system, goal).run();
}

}  // namespace cairn::takeover
