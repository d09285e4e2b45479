#include "plugins/petsc/report.hpp"

#include <sstream>

#include "plugins/petsc/operators.hpp"

namespace cairn::plugin {
namespace {

const char* describe(const cairn_context* context, const char* field) {
  const char* text = nullptr;
  check(cairn_context_describe(context, field, &text));
  return text;
}

void report_levels(const Preconditioner& preconditioner, PetscViewer viewer) {
  const auto levels = static_cast<int>(preconditioner.statistic("levels"));
  if (levels == 0) return;
  call(PetscViewerASCIIPrintf(viewer, "  %d levels, grid complexity %.2f, operator complexity %.2f\n", levels,
                              preconditioner.statistic("grid_complexity"),
                              preconditioner.statistic("operator_complexity")));
  for (int level = 0; level < levels; ++level) {
    double rows = 0, nonzeros = 0;
    check(cairn_solver_get_level_statistic(preconditioner.solver(), level, "rows", &rows));
    check(cairn_solver_get_level_statistic(preconditioner.solver(), level, "nonzeros", &nonzeros));
    call(PetscViewerASCIIPrintf(viewer, "    level %d: %.0f rows, %.0f nonzeros\n", level, rows, nonzeros));
  }
}

void report_phases(const Preconditioner& preconditioner, PetscViewer viewer) {
  const auto phases = static_cast<int>(preconditioner.statistic("phases"));
  for (int index = 0; index < phases; ++index) {
    const char* name = nullptr;
    int level = 0;
    double milliseconds = 0, bytes = 0;
    check(cairn_solver_get_phase(preconditioner.solver(), index, &name, &level, &milliseconds, &bytes));
    const std::string place = level < 0 ? "" : " on level " + std::to_string(level);
    call(PetscViewerASCIIPrintf(viewer, "    %s%s: %.3f ms\n", name, place.c_str(), milliseconds));
  }
}

void report_options(const Preconditioner& preconditioner, PetscViewer viewer) {
  call(PetscViewerASCIIPrintf(viewer, "  options, as set or chosen:\n"));
  for (int index = 0; index < cairn_option_count(); ++index) {
    const char* name = describe_option(index, "name");
    const std::string value = preconditioner.option(name);
    if (value == describe_option(index, "default")) continue;
    if (is_krylov_option(name) && preconditioner.statistic("solve_ms") == 0) continue;  // PETSc iterates
    call(PetscViewerASCIIPrintf(viewer, "    %s: %s\n", name, value.c_str()));
  }
  const char* names = nullptr;
  check(cairn_solver_get_part_options(preconditioner.solver(), &names));
  std::istringstream of_parts(names);
  for (std::string name; of_parts >> name;) {
    call(PetscViewerASCIIPrintf(viewer, "    %s: %s\n", name.c_str(), preconditioner.option(name.c_str()).c_str()));
  }
}

}  // namespace

void report(const Preconditioner& preconditioner, PetscViewer viewer) {
  const cairn_context* context = preconditioner.context();
  call(PetscViewerASCIIPrintf(viewer, "  Cairn %s on the %s back end (%s)\n", cairn_version(),
                              describe(context, "backend"), describe(context, "device")));
  call(PetscViewerASCIIPrintf(viewer, "  the latest setup was %s, and took %.3f ms\n",
                              preconditioner.was_refreshed() ? "a refresh" : "in full",
                              preconditioner.statistic("setup_ms")));
  report_phases(preconditioner, viewer);
  report_levels(preconditioner, viewer);
  report_options(preconditioner, viewer);
}

}  // namespace cairn::plugin
