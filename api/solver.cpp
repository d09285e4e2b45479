#include <algorithm>

#include "api/same_settings.hpp"
#include "api/vector_list.hpp"
#include "utilities/agreement.hpp"

using namespace cairn;

namespace {

Solver::Callback callback(Context& context, cairn_apply_function apply, void* user) {
  if (apply == nullptr) return {};
  return [&context, apply, user](const double* x, double* y) {
    context.runtime().synchronize();
    context.ranks().meet();  // a rank that has failed would not answer the callback's own messages
    return apply(x, y, user) == 0;
  };
}

// Right-hand sides may share memory with each other, but a solution with nothing. All have one size.
void require_apart(const Solver::Vectors& b, const Solver::Vectors& x) {
  struct Place {
    const Array<double>* array;
    char list;
    std::size_t index;
  };
  std::vector<Place> places;
  for (std::size_t k = 0; k < b.size(); ++k) places.insert(places.end(), {{&b[k], 'b', k}, {&x[k], 'x', k}});
  std::stable_sort(places.begin(), places.end(), [](const Place& one, const Place& other) {
    return std::less<>{}(one.array->data(), other.array->data());
  });
  for (std::size_t k = 1; k < places.size(); ++k) {
    const Place &one = places[k - 1], &other = places[k];
    if ((one.list == 'x' || other.list == 'x') && overlap(*one.array, *other.array)) {
      throw Error(Status::invalid_input, "the vectors ", one.list, "[", one.index, "] and ", other.list, "[",
                  other.index, "] overlap");
    }
  }
}

// The sum of a size over all levels, as a multiple of the finest level's.
double complexity(const std::vector<LevelReport>& levels, Count LevelReport::*size) {
  if (levels.empty() || levels.front().*size == 0) return 0;
  Count total = 0;
  for (const LevelReport& level : levels) total += level.*size;
  return static_cast<double>(total) / static_cast<double>(levels.front().*size);
}

cairn_status apply(cairn_solver* solver, const cairn_vector* r, cairn_vector* z, bool transposed) {
  return collective(solver, [&](Context& on) {
    on.ranks().together([&] { require_vectors(*solver, r, "r", z, "z"); });
    solver->solver.apply(r->values, z->values, transposed);
  });
}

}  // namespace

cairn_status cairn_solver_create(cairn_context* context, cairn_solver** solver) {
  return guard(context, [&](Context&) {
    require_output(solver, "solver");
    *solver = new cairn_solver(*context);
  });
}

void cairn_solver_destroy(cairn_solver* solver) { destroy(solver); }

cairn_status cairn_solver_set_option(cairn_solver* solver, const char* name, const char* value) {
  return guard(solver, [&](Context&) {
    solver->shared->set_option(solver->solver.options(), require(name, "name"), require(value, "value"));
  });
}

cairn_status cairn_solver_get_option(cairn_solver* solver, const char* name, const char** value) {
  return guard(solver, [&](Context&) {
    solver->option_text = solver->shared->get_option(solver->solver.effective_options(), require(name, "name"));
    *require(value, "value") = solver->option_text.c_str();
  });
}

cairn_status cairn_solver_get_part_options(cairn_solver* solver, const char** names) {
  return guard(solver, [&](Context&) {
    const Options effective = solver->solver.effective_options();
    std::string list;
    for (const auto& [name, value] : effective.nested) {
      list.append(list.empty() ? "" : " ").append(name);
    }
    solver->option_text = list;
    *require(names, "names") = solver->option_text.c_str();
  });
}

cairn_status cairn_solver_setup(cairn_solver* solver, const cairn_matrix* matrix) {
  return collective(solver, [&](Context& on) {
    on.ranks().together([&] { require_sibling(*solver, matrix, "matrix"); });
    require_same_settings(*solver);
    solver->solver.setup(matrix->matrix);
  });
}

cairn_status cairn_solver_refresh(cairn_solver* solver) {
  return collective(solver, [&](Context&) {
    require_same_settings(*solver);
    solver->solver.refresh();
  });
}

cairn_status cairn_solver_apply(cairn_solver* solver, const cairn_vector* r, cairn_vector* z) {
  return apply(solver, r, z, false);
}

cairn_status cairn_solver_apply_transposed(cairn_solver* solver, const cairn_vector* r, cairn_vector* z) {
  return apply(solver, r, z, true);
}

cairn_status cairn_solver_solve(cairn_solver* solver, const cairn_vector* b, cairn_vector* x) {
  return collective(solver, [&](Context& on) {
    on.ranks().together([&] { require_vectors(*solver, b, "b", x, "x"); });
    require_same_settings(*solver);
    solver->solver.solve(b->values, x->values);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_solve_many(cairn_solver* solver, int count, cairn_vector* const* b, cairn_vector* const* x) {
  return collective(solver, [&](Context& on) {
    Solver::Vectors sides, solutions;
    on.ranks().together([&] {
      sides = vector_list(*solver, count, b, "b");
      solutions = vector_list(*solver, count, x, "x");
      require_apart(sides, solutions);
    });
    require_agreement(on.ranks(), count, "the number of right-hand sides");
    require_same_settings(*solver);
    solver->solver.solve(sides, solutions);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_set_null_space(cairn_solver* solver, int count, cairn_vector* const* vectors) {
  return collective(solver, [&](Context& on) {
    Solver::Vectors arrays;
    on.ranks().together([&] { arrays = vector_list(*solver, count, vectors, "vectors"); });
    solver->solver.set_null_space(arrays);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_set_operator(cairn_solver* solver, cairn_apply_function apply, void* user) {
  return guard(solver, [&](Context& on) {
    solver->solver.set_operator(callback(on, apply, user));
    solver->has_operator = apply != nullptr;
  });
}

cairn_status cairn_solver_set_preconditioner(cairn_solver* solver, cairn_apply_function apply, void* user) {
  return guard(solver, [&](Context& on) {
    solver->solver.set_preconditioner(callback(on, apply, user));
    solver->has_preconditioner = apply != nullptr;
  });
}

cairn_status cairn_solver_set_monitor(cairn_solver* solver, cairn_monitor_function monitor, void* user) {
  return guard(solver, [&](Context& on) {
    const auto forward = [&on, monitor, user](const char* stage, int step, double value) {
      on.ranks().meet();
      return monitor(stage, step, value, user) == 0;
    };
    solver->solver.set_monitor(monitor != nullptr ? forward : Solver::Monitor{});
    solver->has_monitor = monitor != nullptr;
  });
}

cairn_status cairn_solver_get_statistic(const cairn_solver* solver, const char* name, double* value) {
  return guard(solver, [&](Context&) {
    const SolverReport& report = solver->solver.report();
    *require(value, "value") =
        look_up<double>("statistic", name,
                        {{"iterations", report.iterations},
                         {"fallbacks", report.fallbacks},
                         {"residual", report.residual},
                         {"setup_ms", report.setup_ms},
                         {"solve_ms", report.solve_ms},
                         {"levels", report.levels.size()},
                         {"grid_complexity", complexity(report.levels, &LevelReport::rows)},
                         {"operator_complexity", complexity(report.levels, &LevelReport::nonzeros)},
                         {"phases", report.phases.size()}});
  });
}

cairn_status cairn_solver_get_level_statistic(const cairn_solver* solver, int level, const char* name, double* value) {
  return guard(solver, [&](Context&) {
    const LevelReport& report = element("level", solver->solver.report().levels, level);
    *require(value, "value") = look_up<double>("statistic", name,
                                               {{"rows", report.rows},
                                                {"nonzeros", report.nonzeros},
                                                {"interpolation_nonzeros", report.interpolation_nonzeros},
                                                {"smoother_weight", report.smoother_weight},
                                                {"aggressive", report.aggressive},
                                                {"bytes", report.bytes},
                                                {"active_ranks", report.active_ranks},
                                                {"neighbours", report.traffic.neighbours},
                                                {"messages", report.traffic.messages},
                                                {"message_bytes", report.traffic.bytes}});
  });
}

cairn_status cairn_solver_get_phase(const cairn_solver* solver, int index, const char** name, int* level,
                                    double* milliseconds, double* bytes) {
  return guard(solver, [&](Context&) {
    const PhaseTime& phase = element("phase", solver->solver.report().phases, index);
    *require(name, "name") = phase.name;
    *require(level, "level") = phase.level;
    *require(milliseconds, "milliseconds") = phase.milliseconds;
    *require(bytes, "bytes") = phase.bytes;
  });
}
