// Times hypre's BoomerAMG under PCG or GMRES(30), in one process, as `cairn bench` times Cairn:
//
//   cairn_hypre_bench PROBLEM [Name=value,...]
//
// PROBLEM is a built-in one or a .petsc file. Each name is that of a setter, as in the tables beside this file.
#include <HYPRE.h>
#include <HYPRE_IJ_mv.h>
#include <HYPRE_parcsr_ls.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <sstream>

#include "benchmarks/hypre/memory.hpp"
#include "benchmarks/hypre/system.hpp"

namespace peer {
namespace {

constexpr double tolerance = 1e-8;
constexpr int most_iterations = 400, repeats = 3;

using Setter = std::function<void(HYPRE_Solver, double)>;

template <class Number>
Setter of_solver(HYPRE_Int (*set)(HYPRE_Solver, Number)) {
  return [set](HYPRE_Solver amg, double value) { set(amg, static_cast<Number>(value)); };
}

Setter of_library(HYPRE_Int (*set)(HYPRE_Int)) {
  return [set](HYPRE_Solver /*amg*/, double value) { set(static_cast<HYPRE_Int>(value)); };
}

void apply_settings(HYPRE_Solver amg, const std::string& list) {
  const std::map<std::string, Setter> setters = {{"CoarsenType", of_solver(HYPRE_BoomerAMGSetCoarsenType)},
                                                 {"InterpType", of_solver(HYPRE_BoomerAMGSetInterpType)},
                                                 {"PMaxElmts", of_solver(HYPRE_BoomerAMGSetPMaxElmts)},
                                                 {"TruncFactor", of_solver(HYPRE_BoomerAMGSetTruncFactor)},
                                                 {"RelaxType", of_solver(HYPRE_BoomerAMGSetRelaxType)},
                                                 {"RelaxWt", of_solver(HYPRE_BoomerAMGSetRelaxWt)},
                                                 {"NumSweeps", of_solver(HYPRE_BoomerAMGSetNumSweeps)},
                                                 {"StrongThreshold", of_solver(HYPRE_BoomerAMGSetStrongThreshold)},
                                                 {"AggNumLevels", of_solver(HYPRE_BoomerAMGSetAggNumLevels)},
                                                 {"AggInterpType", of_solver(HYPRE_BoomerAMGSetAggInterpType)},
                                                 {"AggPMaxElmts", of_solver(HYPRE_BoomerAMGSetAggPMaxElmts)},
                                                 {"AggP12MaxElmts", of_solver(HYPRE_BoomerAMGSetAggP12MaxElmts)},
                                                 {"ChebyOrder", of_solver(HYPRE_BoomerAMGSetChebyOrder)},
                                                 {"ChebyEigEst", of_solver(HYPRE_BoomerAMGSetChebyEigEst)},
                                                 {"MaxCoarseSize", of_solver(HYPRE_BoomerAMGSetMaxCoarseSize)},
                                                 {"KeepTranspose", of_solver(HYPRE_BoomerAMGSetKeepTranspose)},
                                                 {"RAP2", of_solver(HYPRE_BoomerAMGSetRAP2)},
                                                 {"NumFunctions", of_solver(HYPRE_BoomerAMGSetNumFunctions)},
                                                 {"MaxRowSum", of_solver(HYPRE_BoomerAMGSetMaxRowSum)},
                                                 {"CoarseRelaxType",
                                                  [](HYPRE_Solver solver, double value) {
                                                    HYPRE_BoomerAMGSetCycleRelaxType(solver,
                                                                                     static_cast<HYPRE_Int>(value), 3);
                                                  }},
                                                 {"SpMVUseVendor", of_library(HYPRE_SetSpMVUseVendor)},
                                                 {"SpGemmUseVendor", of_library(HYPRE_SetSpGemmUseVendor)}};
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');) {
    const std::size_t sign = item.find('=');
    const auto setter = setters.find(item.substr(0, sign));
    if (setter == setters.end() || sign == std::string::npos) throw std::invalid_argument("unknown setting " + item);
    setter->second(amg, std::stod(item.substr(sign + 1)));
  }
}

double now_ms() {
  finish_work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Run {
  double setup_ms, solve_ms;
  HYPRE_Int iterations;
};

class Trial {
 public:
  explicit Trial(const System& system) : system_(system), symmetric_(system.is_symmetric()) {
    std::vector<HYPRE_BigInt> numbers(system.rows());
    std::iota(numbers.begin(), numbers.end(), 0);
    rows_ = copy_for_hypre(numbers);
    const HYPRE_BigInt last = system.rows() - 1;
    HYPRE_IJMatrixCreate(MPI_COMM_SELF, 0, last, 0, last, &matrix_);
    HYPRE_IJMatrixSetObjectType(matrix_, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(matrix_);
    HYPRE_IJMatrixSetValues(matrix_, system.rows(), copy_for_hypre(system.lengths).get(), rows_.get(),
                            copy_for_hypre(system.columns).get(), copy_for_hypre(system.values).get());
    HYPRE_IJMatrixAssemble(matrix_);
    for (HYPRE_IJVector* vector : {&b_, &x_}) {
      HYPRE_IJVectorCreate(MPI_COMM_SELF, 0, last, vector);
      HYPRE_IJVectorSetObjectType(*vector, HYPRE_PARCSR);
      HYPRE_IJVectorInitialize(*vector);
      HYPRE_IJVectorSetValues(*vector, system.rows(), rows_.get(), copy_for_hypre(system.b).get());
      HYPRE_IJVectorAssemble(*vector);
    }
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    HYPRE_IJVectorDestroy(x_);
    HYPRE_IJVectorDestroy(b_);
    HYPRE_IJMatrixDestroy(matrix_);
  }

  Run run(const std::string& settings) const {
    HYPRE_ParCSRMatrix a = nullptr;
    HYPRE_ParVector b = nullptr, x = nullptr;
    HYPRE_IJMatrixGetObject(matrix_, reinterpret_cast<void**>(&a));
    HYPRE_IJVectorGetObject(b_, reinterpret_cast<void**>(&b));
    HYPRE_IJVectorGetObject(x_, reinterpret_cast<void**>(&x));
    HYPRE_Solver amg = nullptr, krylov = nullptr;
    HYPRE_BoomerAMGCreate(&amg);
    HYPRE_BoomerAMGSetMaxIter(amg, 1);
    HYPRE_BoomerAMGSetTol(amg, 0);
    HYPRE_BoomerAMGSetNumFunctions(amg, system_.unknowns_per_node);
    apply_settings(amg, settings);
    const bool cg = symmetric_;
    (cg ? HYPRE_ParCSRPCGCreate : HYPRE_ParCSRGMRESCreate)(MPI_COMM_SELF, &krylov);
    (cg ? HYPRE_ParCSRPCGSetTwoNorm : HYPRE_ParCSRGMRESSetKDim)(krylov, cg ? 1 : 30);
    (cg ? HYPRE_ParCSRPCGSetTol : HYPRE_ParCSRGMRESSetTol)(krylov, tolerance);
    (cg ? HYPRE_ParCSRPCGSetMaxIter : HYPRE_ParCSRGMRESSetMaxIter)(krylov, most_iterations);
    (cg ? HYPRE_ParCSRPCGSetPrecond : HYPRE_ParCSRGMRESSetPrecond)(krylov, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup,
                                                                   amg);
    HYPRE_ParVectorSetConstantValues(x, 0);

    const double start = now_ms();
    (cg ? HYPRE_ParCSRPCGSetup : HYPRE_ParCSRGMRESSetup)(krylov, a, b, x);
    const double ready = now_ms();
    (cg ? HYPRE_ParCSRPCGSolve : HYPRE_ParCSRGMRESSolve)(krylov, a, b, x);
    Run run{ready - start, now_ms() - ready, 0};
    (cg ? HYPRE_ParCSRPCGGetNumIterations : HYPRE_ParCSRGMRESGetNumIterations)(krylov, &run.iterations);
    (cg ? HYPRE_ParCSRPCGDestroy : HYPRE_ParCSRGMRESDestroy)(krylov);
    HYPRE_BoomerAMGDestroy(amg);
    HYPRE_ClearAllErrors();
    return run;
  }

  // Of the latest run, computed apart from hypre.
  double residual() const {
    std::vector<double> x(system_.rows());
    const std::shared_ptr<double> values = copy_for_hypre(x);
    HYPRE_IJVectorGetValues(x_, system_.rows(), rows_.get(), values.get());
    copy_back(values.get(), x);
    return system_.relative_residual(x);
  }

 private:
  const System& system_;
  bool symmetric_;
  std::shared_ptr<HYPRE_BigInt> rows_;
  HYPRE_IJMatrix matrix_ = nullptr;
  HYPRE_IJVector b_ = nullptr, x_ = nullptr;
};

// Prints the median run after a warm-up, as JSON.
bool time_problem(const std::string& problem, const std::string& settings) {
  choose_memory();
  const System system(problem);
  const Trial trial(system);
  trial.run(settings);
  std::vector<Run> runs(repeats);
  for (Run& run : runs) run = trial.run(settings);
  std::sort(runs.begin(), runs.end(), [](Run a, Run b) { return a.setup_ms + a.solve_ms < b.setup_ms + b.solve_ms; });
  const Run median = runs[repeats / 2];
  const bool converged = trial.residual() < 1.1 * tolerance;
  std::cout << R"({"setup_ms": )" << median.setup_ms << R"(, "solve_ms": )" << median.solve_ms << R"(, "iterations": )"
            << median.iterations << R"(, "converged": )" << std::boolalpha << converged << "}\n";
  return converged;
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  HYPRE_Init();
  int status = 2;
  try {
    if (argc != 2 && argc != 3) throw std::invalid_argument("usage: cairn_hypre_bench PROBLEM [Name=value,...]");
    status = peer::time_problem(argv[1], argc == 3 ? argv[2] : "") ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  HYPRE_Finalize();
  MPI_Finalize();
  return status;
}
