// PCG, GMRES, FlexGMRES and BiCGSTAB. With one cycle of BoomerAMG, with diagonal scaling or with no preconditioner,
// the whole solve is one call to Cairn. Any other preconditioner is called back.
#include <cstdio>
#include <utility>

#include "plugins/hypre_api/boomer_amg.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// hypre's, and above Cairn's: a program that sets no limit may count on it.
constexpr int default_iterations = 1000;

class Preconditioner {
 public:
  Preconditioner() = default;
  // Both spellings of the functions take the same pointers.
  template <class Function>
  Preconditioner(Function solve, Function setup, HYPRE_Solver data)
      : solve_(reinterpret_cast<HYPRE_PtrToParSolverFcn>(solve)),
        setup_(reinterpret_cast<HYPRE_PtrToParSolverFcn>(setup)),
        data_(data) {}

  HYPRE_Solver data() const { return data_; }
  bool is_none() const { return solve_ == nullptr; }
  bool is_diagonal() const { return solve_ == HYPRE_ParCSRDiagScale; }

  BoomerAmg* as_one_cycle() const {
    const bool is_amg =
        solve_ == HYPRE_BoomerAMGSolve || solve_ == HYPRE_ParaSailsSolve || solve_ == HYPRE_ParCSRParaSailsSolve;
    auto* amg = is_amg ? dynamic_cast<BoomerAmg*>(data_) : nullptr;
    return amg != nullptr && amg->preconditions_with_one_cycle() ? amg : nullptr;
  }

  // Collective.
  void setup(Matrix& a, Vector* b, Vector* x) const {
    const bool failed = setup_ != nullptr && fails(setup_, a, b, x);
    if (a.group().ranks().any(failed)) throw Error(Status::stopped, "the preconditioner's setup failed");
  }

  void apply(Matrix& a, Vector& r, Vector& z) const {
    if (is_none()) return z.combine(1, r, 0);
    if (BoomerAmg* amg = as_one_cycle()) return amg->engine().apply({&a, &r, &z});
    z.fill(0);
    if (fails(solve_, a, &r, &z)) throw Error(Status::stopped, "the preconditioner failed");
  }

 private:
  // The function may return the error flag, so earlier errors are hidden from it. It need not converge.
  bool fails(HYPRE_PtrToParSolverFcn function, Matrix& a, Vector* b, Vector* x) const {
    const HYPRE_Int earlier = std::exchange(error_flag(), 0);
    const HYPRE_Int result = function(data_, &a, b, x);
    error_flag() |= earlier;
    return (result & ~HYPRE_ERROR_CONV) != 0;
  }

  HYPRE_PtrToParSolverFcn solve_ = nullptr, setup_ = nullptr;
  HYPRE_Solver data_ = nullptr;
};

class Krylov final : public hypre_Solver_struct {
 public:
  static constexpr const char* kind = "a Krylov solver";

  explicit Krylov(const char* method) : method_(method) {}

  // Collective.
  void solve(const System& system) {
    const RankGroup& group = system.a.group();
    Request request{method_,
                    tolerance,
                    absolute_tolerance,
                    max_iterations.value_or(default_iterations),
                    print_level > 1,
                    settings.translate(group)};
    outcome = {};
    if (BoomerAmg* amg = modify == nullptr ? preconditioner.as_one_cycle() : nullptr) {
      if (method_ == "cg" && !amg->engine().symmetric()) {
        group.warn("PCG needs a symmetric matrix and cycle, which these are not; Cairn uses krylov=gmres");
        request.krylov = "gmres";
      }
      outcome = amg->engine().solve(system, request);
    } else {
      int iteration = 0;
      double residual = modify != nullptr ? system.relative_residual() : 0;
      if (modify != nullptr) request.latest_residual = &residual;
      if (modify != nullptr || (!preconditioner.is_none() && !preconditioner.is_diagonal())) {
        request.preconditioner = [&](Vector& r, Vector& z) {
          if (modify != nullptr) modify(preconditioner.data(), ++iteration, residual);
          preconditioner.apply(system.a, r, z);
        };
      }
      Engine engine(system.a, {{"preconditioner", preconditioner.is_diagonal() ? "jacobi" : "none"}});
      outcome = engine.solve(system, request);
    }
    if (print_level > 0 && group.speaks()) {
      std::printf("cairn: %s took %d iterations to a relative residual of %.6e\n", request.krylov.c_str(),
                  outcome.iterations, outcome.residual);
    }
  }

  double absolute_tolerance = 0;
  Preconditioner preconditioner;
  HYPRE_PtrToModifyPCFcn modify = nullptr;

 private:
  std::string method_;
};

HYPRE_Int create(const char* call, const char* method, HYPRE_Solver* solver) {
  return guard(call, [&] {
    HYPRE_Solver& place = argument(solver, 2);
    place = new Krylov(method);
  });
}

HYPRE_Int setup(const char* call, HYPRE_Solver solver, void* a, void* b, void* x) {
  return with_solver<Krylov>(call, solver, [&](Krylov& own) {
    own.preconditioner.setup(argument(static_cast<Matrix*>(a), 2), static_cast<Vector*>(b), static_cast<Vector*>(x));
  });
}

HYPRE_Int solve(const char* call, HYPRE_Solver solver, void* a, void* b, void* x) {
  return with_solver<Krylov>(call, solver, [&](Krylov& own) {
    own.solve({static_cast<Matrix*>(a), static_cast<Vector*>(b), static_cast<Vector*>(x)});
  });
}

}  // namespace

#define KRYLOV_SPELLING(Method, Matrix, Vector, Function)                                                              \
  COMMON_SOLVER_CALLS(Krylov, Method)                                                                                  \
  SOLVER_CALL(Krylov, Method##SetAbsoluteTol, HYPRE_Real, own.absolute_tolerance = not_negative(value, 2))             \
  HYPRE_Int HYPRE_##Method##Setup(HYPRE_Solver solver, Matrix a, Vector b, Vector x) {                                 \
    return setup(__func__, solver, a, b, x);                                                                           \
  }                                                                                                                    \
  HYPRE_Int HYPRE_##Method##Solve(HYPRE_Solver solver, Matrix a, Vector b, Vector x) {                                 \
    return solve(__func__, solver, a, b, x);                                                                           \
  }                                                                                                                    \
  HYPRE_Int HYPRE_##Method##SetPrecond(HYPRE_Solver solver, Function solve, Function setup, HYPRE_Solver data) {       \
    return with_solver<Krylov>(__func__, solver, [&](Krylov& own) { own.preconditioner = {solve, setup, data}; });     \
  }                                                                                                                    \
  HYPRE_Int HYPRE_##Method##GetPrecond(HYPRE_Solver solver, HYPRE_Solver* data) {                                      \
    return with_solver<Krylov>(__func__, solver, [&](Krylov& own) { argument(data, 2) = own.preconditioner.data(); }); \
  }

#define KRYLOV_METHOD(Method, name)                                                             \
  KRYLOV_SPELLING(Method, HYPRE_Matrix, HYPRE_Vector, HYPRE_PtrToSolverFcn)                     \
  KRYLOV_SPELLING(ParCSR##Method, HYPRE_ParCSRMatrix, HYPRE_ParVector, HYPRE_PtrToParSolverFcn) \
  HYPRE_Int HYPRE_ParCSR##Method##Create(MPI_Comm /*comm*/, HYPRE_Solver* solver) {             \
    return create(__func__, name, solver);                                                      \
  }                                                                                             \
  HYPRE_Int HYPRE_ParCSR##Method##Destroy(HYPRE_Solver solver) {                                \
    return guard(__func__, [&] { delete solver; });                                             \
  }

#define GENERIC_CHOICE(Method, Name) SOLVER_CHOICE(Krylov, Method, Name, HYPRE_Int)
#define KRYLOV_CHOICE(Method, Name) GENERIC_CHOICE(Method, Name) GENERIC_CHOICE(ParCSR##Method, Name)
#define GET_CONVERGED(Method) \
  SOLVER_CALL(Krylov, Method##GetConverged, HYPRE_Int*, argument(value, 2) = own.outcome.converged)

extern "C" {

KRYLOV_METHOD(PCG, "cg")
KRYLOV_CHOICE(PCG, TwoNorm)
KRYLOV_CHOICE(PCG, RelChange)
KRYLOV_CHOICE(PCG, StopCrit)
GENERIC_CHOICE(PCG, RecomputeResidual)
GET_CONVERGED(PCG)

KRYLOV_METHOD(GMRES, "gmres")
KRYLOV_CHOICE(GMRES, KDim)
KRYLOV_CHOICE(GMRES, MinIter)
KRYLOV_CHOICE(GMRES, StopCrit)
GENERIC_CHOICE(GMRES, RelChange)
GENERIC_CHOICE(GMRES, SkipRealResidualCheck)
GET_CONVERGED(GMRES)

KRYLOV_METHOD(FlexGMRES, "flexible_gmres")
KRYLOV_CHOICE(FlexGMRES, KDim)
KRYLOV_CHOICE(FlexGMRES, MinIter)
SOLVER_CALL(Krylov, FlexGMRESSetModifyPC, HYPRE_PtrToModifyPCFcn, own.modify = value)
SOLVER_CALL(Krylov, ParCSRFlexGMRESSetModifyPC, HYPRE_PtrToModifyPCFcn, own.modify = value)
GET_CONVERGED(FlexGMRES)

KRYLOV_METHOD(BiCGSTAB, "bicgstab")
KRYLOV_CHOICE(BiCGSTAB, MinIter)
KRYLOV_CHOICE(BiCGSTAB, StopCrit)

}  // extern "C"
