#include "plugins/hypre_api/boomer_amg.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace cairn::hypre_api {
namespace {

// hypre's, which a program that sets a tolerance of 0 and no limit counts on.
constexpr int default_cycles = 20;
// A program that allows fewer wants the cycles themselves, as in a preconditioner.
constexpr int least_accelerated_cycles = 10;

// For each part of a cycle: the setting in the table of choices, and the label of its warnings.
using Parts = std::array<std::array<const char*, 2>, 3>;
constexpr Parts sweep_parts = {{{"DownSweeps", "CycleNumSweeps (down)"},
                                {"UpSweeps", "CycleNumSweeps (up)"},
                                {"CoarsestSweeps", "CycleNumSweeps (coarsest)"}}};
constexpr Parts smoother_parts = {{{"RelaxType", "CycleRelaxType (down)"},
                                   {"RelaxType", "CycleRelaxType (up)"},
                                   {"CoarsestRelaxType", "CycleRelaxType (coarsest)"}}};

HYPRE_Int set_part(const char* call, const Parts& parts, HYPRE_Solver solver, HYPRE_Int value, HYPRE_Int part) {
  return with_solver<BoomerAmg>(call, solver, [&](BoomerAmg& amg) {
    if (part < 1 || part > 3) throw BadArgument(3, "must be 1, 2 or 3, not ", part);
    const auto [setting, label] = parts[part - 1];
    amg.settings.set(setting, value, label);
  });
}

}  // namespace

void BoomerAmg::setup(Matrix& a) {
  engine_.reset();
  OptionValues options = settings.translate(a.group());
  options.merge(global_settings().translate(a.group()));
  if (!a.group().on_gpu() && std::exchange(options["provider"], "cairn") == "vendor") {
    a.group().warn(
        "SpGemmUseVendor 1 asks for a GPU vendor's products, which the host lacks; Cairn uses provider=cairn");
  }
  // A rank without rows may have given no array.
  const bool has_kinds = a.group().ranks().any(kinds.array != nullptr);
  if (has_kinds) options.erase("unknowns_per_node");
  engine_.emplace(a, options, has_kinds ? &kinds : nullptr);
  revision_at_setup_ = settings.revision();
  if (print_level == 1 || print_level > 2) engine_->print_levels();
}

Engine& BoomerAmg::engine() {
  if (!engine_) throw Error(Status::invalid_input, "BoomerAMG needs a successful setup first");
  if (settings.revision() != revision_at_setup_) {
    engine_->group().warn("a BoomerAMG setting has changed since the setup; it takes effect at the next one");
  }
  return *engine_;
}

// The result is linear in b, as a program's own Krylov method needs it.
void BoomerAmg::run_cycles(const System& system, int count) {
  Engine& cycle = engine();
  const RankGroup& group = system.a.group();
  const bool from_zero = !group.ranks().any(!system.x.known_to_be_zero()), prints = print_level > 1;
  for (int k = 0; k < count; ++k) {
    if (k == 0 && from_zero) {
      cycle.apply(system);
    } else {
      Vector r = system.residual(), correction(system.x.rows());
      cycle.apply({&system.a, &r, &correction});
      system.x.combine(1, correction, 1);
    }
    if (!prints) continue;
    const double residual = system.relative_residual();
    if (group.speaks()) print_iteration(k + 1, residual);
  }
  // A preconditioner needs no residual. hypre too reports 1 when it has measured none.
  outcome = {count, from_zero && count == 1 && !prints ? 1 : system.relative_residual(), false};
  if (std::isfinite(outcome.residual)) return;
  error_flag() |= HYPRE_ERROR_CONV;
  group.warn("no convergence: the residual after BoomerAMG's cycles is not finite");
}

void BoomerAmg::solve(const System& system) {
  if (tolerance == 0.0) return run_cycles(system, max_iterations.value_or(default_cycles));
  // Cairn's cycles are lighter than hypre's, and alone would take several times as many.
  const bool accelerates = max_iterations.value_or(least_accelerated_cycles) >= least_accelerated_cycles;
  outcome = engine().solve(system, {accelerates ? "auto" : "none", tolerance, 0, max_iterations, print_level > 1});
}

}  // namespace cairn::hypre_api

using namespace cairn::hypre_api;

extern "C" {

HYPRE_Int HYPRE_BoomerAMGCreate(HYPRE_Solver* solver) {
  return guard(__func__, [&] {
    HYPRE_Solver& place = argument(solver, 1);
    place = new BoomerAmg;
  });
}

HYPRE_Int HYPRE_BoomerAMGDestroy(HYPRE_Solver solver) {
  return guard(__func__, [&] { delete solver; });
}

HYPRE_Int HYPRE_BoomerAMGSetup(HYPRE_Solver solver, HYPRE_ParCSRMatrix a, HYPRE_ParVector /*b*/,
                               HYPRE_ParVector /*x*/) {
  return with_solver<BoomerAmg>(__func__, solver, [&](BoomerAmg& amg) { amg.setup(argument(a, 2)); });
}

HYPRE_Int HYPRE_BoomerAMGSolve(HYPRE_Solver solver, HYPRE_ParCSRMatrix a, HYPRE_ParVector b, HYPRE_ParVector x) {
  return with_solver<BoomerAmg>(__func__, solver, [&](BoomerAmg& amg) { amg.solve({a, b, x}); });
}

HYPRE_Int HYPRE_BoomerAMGSetOldDefault(HYPRE_Solver solver) {
  return with_solver<BoomerAmg>(__func__, solver, [](BoomerAmg& amg) {
    amg.settings.set("CoarsenType", 6);
    amg.settings.set("InterpType", 0);
    amg.settings.set("PMaxElmts", 0);
  });
}

HYPRE_Int HYPRE_BoomerAMGSetDofFunc(HYPRE_Solver solver, HYPRE_Int* kinds) {
  return with_solver<BoomerAmg>(__func__, solver, [&](BoomerAmg& amg) { amg.kinds = {kinds, default_location()}; });
}

HYPRE_Int HYPRE_BoomerAMGSetLevelNonGalerkinTol(HYPRE_Solver solver, HYPRE_Real value, HYPRE_Int level) {
  return with_solver<BoomerAmg>(__func__, solver, [&](BoomerAmg& amg) {
    amg.settings.set("NonGalerkinTol", value,
                     cairn::concatenate("LevelNonGalerkinTol (level ", not_negative(level, 3), ")").c_str());
  });
}

HYPRE_Int HYPRE_BoomerAMGSetCycleNumSweeps(HYPRE_Solver solver, HYPRE_Int value, HYPRE_Int part) {
  return set_part(__func__, sweep_parts, solver, value, part);
}

HYPRE_Int HYPRE_BoomerAMGSetCycleRelaxType(HYPRE_Solver solver, HYPRE_Int value, HYPRE_Int part) {
  return set_part(__func__, smoother_parts, solver, value, part);
}

COMMON_SOLVER_CALLS(BoomerAmg, BoomerAMG)

#define AMG_CHOICE(Name, Type) SOLVER_CHOICE(BoomerAmg, BoomerAMG, Name, Type)

AMG_CHOICE(MinIter, HYPRE_Int)
AMG_CHOICE(CoarsenType, HYPRE_Int)
AMG_CHOICE(MeasureType, HYPRE_Int)
AMG_CHOICE(StrongThreshold, HYPRE_Real)
AMG_CHOICE(MaxRowSum, HYPRE_Real)
AMG_CHOICE(MaxLevels, HYPRE_Int)
AMG_CHOICE(MaxCoarseSize, HYPRE_Int)
AMG_CHOICE(MinCoarseSize, HYPRE_Int)
AMG_CHOICE(AggNumLevels, HYPRE_Int)
AMG_CHOICE(NumPaths, HYPRE_Int)
AMG_CHOICE(NumFunctions, HYPRE_Int)
AMG_CHOICE(Nodal, HYPRE_Int)
AMG_CHOICE(InterpType, HYPRE_Int)
AMG_CHOICE(TruncFactor, HYPRE_Real)
AMG_CHOICE(PMaxElmts, HYPRE_Int)
AMG_CHOICE(AggInterpType, HYPRE_Int)
AMG_CHOICE(AggTruncFactor, HYPRE_Real)
AMG_CHOICE(AggP12TruncFactor, HYPRE_Real)
AMG_CHOICE(AggPMaxElmts, HYPRE_Int)
AMG_CHOICE(AggP12MaxElmts, HYPRE_Int)
AMG_CHOICE(Restriction, HYPRE_Int)
AMG_CHOICE(NonGalerkinTol, HYPRE_Real)
AMG_CHOICE(KeepTranspose, HYPRE_Int)
AMG_CHOICE(RAP2, HYPRE_Int)
AMG_CHOICE(ModuleRAP2, HYPRE_Int)
AMG_CHOICE(CycleType, HYPRE_Int)
AMG_CHOICE(FCycle, HYPRE_Int)
AMG_CHOICE(NumSweeps, HYPRE_Int)
AMG_CHOICE(RelaxType, HYPRE_Int)
AMG_CHOICE(RelaxOrder, HYPRE_Int)
AMG_CHOICE(RelaxWt, HYPRE_Real)
AMG_CHOICE(OuterWt, HYPRE_Real)
AMG_CHOICE(ChebyOrder, HYPRE_Int)
AMG_CHOICE(ChebyEigEst, HYPRE_Int)
AMG_CHOICE(ChebyFraction, HYPRE_Real)
AMG_CHOICE(SmoothType, HYPRE_Int)
AMG_CHOICE(SmoothNumLevels, HYPRE_Int)

}  // extern "C"
