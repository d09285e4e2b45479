// Keeps the solvers that were taken over, and sends each solve to Cairn or to hypre.
#include <map>
#include <mutex>

#include "plugins/run/contexts.hpp"
#include "plugins/run/krylov_data.hpp"
#include "plugins/run/taken_amg.hpp"
#include "plugins/run/taken_ams.hpp"

namespace cairn::takeover {
namespace {

using namespace plugin;

// A build of the same release may still differ in its types, as a mixed-integer or a single-precision one does.
bool has_expected_layout() {
  constexpr int rows = 7, columns = 5, iterations = 31;
  constexpr double tolerance = 0.123456789;
  const HYPRE_Int errors = HYPRE_GetError();
  auto* const amg = static_cast<hypre_ParAMGData*>(hypre_BoomerAMGCreate());
  hypre_BoomerAMGSetMaxIter(amg, iterations);
  hypre_BoomerAMGSetTol(amg, tolerance);
  bool expected = hypre_ParAMGDataMaxIter(amg) == iterations && hypre_ParAMGDataTol(amg) == tolerance;
  hypre_BoomerAMGDestroy(amg);
  hypre_ParCSRMatrix* const a = hypre_ParCSRMatrixCreate(MPI_COMM_SELF, rows, columns, nullptr, nullptr, 0, 0, 0);
  expected = expected && hypre_ParCSRMatrixGlobalNumRows(a) == rows && hypre_ParCSRMatrixGlobalNumCols(a) == columns;
  hypre_ParCSRMatrixDestroy(a);
  hypre_error_flag = errors;
  return expected;
}

// A product with such vectors widens the matrix's lists of what to send, and hypre's setup overruns its buffers with
// those. It makes the lists anew when they are missing.
void forget_halo_of_several_components(const System& system) {
  if (hypre_ParVectorNumVectors(system.b) == 1 || hypre_ParCSRMatrixCommPkg(system.a) == nullptr) return;
  hypre_MatvecCommPkgDestroy(hypre_ParCSRMatrixCommPkg(system.a));
  hypre_ParCSRMatrixCommPkg(system.a) = nullptr;
}

class Takeover final : public Engine {
 public:
  Takeover(const Front& front, Settings settings)
      : front_(front), settings_(std::move(settings)), contexts_(settings_.backend, [this] { release_all(); }) {}

  std::string set_up(Method kind, void* solver, void* a) noexcept override {
    auto* const matrix = static_cast<hypre_ParCSRMatrix*>(a);
    const Outcome outcome = attempt([&] {
      require_suitable(kind, require(solver, "solver"));
      MPI_Comm ranks = hypre_ParCSRMatrixComm(require(matrix, "matrix"));
      if (Taken* const former = find(solver); former != nullptr && former->refresh(matrix)) return;
      release(solver);
      std::unique_ptr<Taken> taken = take(kind, solver, matrix, contexts_.of(ranks));
      const std::lock_guard lock(mutex_);
      taken_[solver] = std::move(taken);
    });
    return outcome.message.data();
  }

  Code solve(Method method, Call hypres, void* solver, void* a, void* b, void* x) noexcept override {
    if (solver == nullptr || a == nullptr || b == nullptr || x == nullptr) return hypres(solver, a, b, x);
    const System system{static_cast<hypre_ParCSRMatrix*>(a), static_cast<hypre_ParVector*>(b),
                        static_cast<hypre_ParVector*>(x)};
    switch (method) {
      case Method::pcg:
        return solve_by_krylov(*static_cast<hypre_PCGData*>(solver), hypres, system);
      case Method::gmres:
        return solve_by_krylov(*static_cast<hypre_GMRESData*>(solver), hypres, system);
      case Method::flexible_gmres:
        return solve_by_krylov(*static_cast<hypre_FlexGMRESData*>(solver), hypres, system);
      case Method::bicgstab:
        return solve_by_krylov(*static_cast<hypre_BiCGSTABData*>(solver), hypres, system);
      case Method::amg:
      case Method::transposed_amg:
      case Method::ams:
        break;
    }
    Taken* const taken = find(solver);
    if (taken != nullptr && succeeds(solver, system, [&] { taken->solve(system, method == Method::transposed_amg); })) {
      return hypre_error_flag;
    }
    return hypres(solver, a, b, x);
  }

  bool release(void* solver) noexcept override {
    std::unique_lock lock(mutex_);
    const auto entry = taken_.extract(solver);
    lock.unlock();
    if (entry) entry.mapped()->leave_hypre();
    return !entry.empty();
  }

  void* matrix_of_ams(void* ams) const noexcept override { return static_cast<hypre_AMSData*>(ams)->A; }

  void* amg_of_domain_decomposition(void* solver) const noexcept override {
    return hypre_ParAMGDDDataAMG(static_cast<hypre_ParAMGDDData*>(solver));
  }

 private:
  void require_suitable(Method kind, void* solver) const {
    if (kind == Method::ams) {
      if (settings_.follows_hypre || !TakenAms::suits(*static_cast<hypre_AMSData*>(solver)))
        refuse("this AMS is hypre's");
    } else if (hypre_ParAMGDataMaxLevels(static_cast<hypre_ParAMGData*>(solver)) == 1) {
      refuse("BoomerAMG with one level is a smoother");
    }
  }

  std::unique_ptr<Taken> take(Method kind, void* solver, hypre_ParCSRMatrix* a, const Context& context) const {
    if (kind == Method::ams)
      return std::make_unique<TakenAms>(static_cast<hypre_AMSData*>(solver), a, context, settings_);
    return std::make_unique<TakenAmg>(static_cast<hypre_ParAMGData*>(solver), a, context, settings_);
  }

  Taken* find(void* solver) {
    const std::lock_guard lock(mutex_);
    const auto entry = taken_.find(solver);
    return entry != taken_.end() ? entry->second.get() : nullptr;
  }

  void release_all() {
    while (!taken_.empty()) release(taken_.begin()->first);
  }

  // If not, the solver is hypre's again.
  template <class Work>
  bool succeeds(void* solver, const System& system, const Work& work) {
    const Outcome outcome = attempt(work);
    if (outcome.status == CAIRN_SUCCESS) return true;
    forget_halo_of_several_components(system);
    front_.give_back(find(solver)->kind(), solver, system.a, system.b, system.x, outcome.message.data());
    return false;
  }

  template <class Data>
  Code solve_by_krylov(Data& data, Call hypres, const System& system) {
    void* const within = preconditioner_of(data);
    Taken* const taken = find(within);
    const std::optional<Goal> goal = taken != nullptr ? goal_of(data) : std::nullopt;
    Reached reached;
    const auto solve = [&] {
      // For input that is no good, hypre's method has its own answer. The cycles show whether Cairn is at fault.
      const Outcome outcome = attempt([&] { reached = taken->solve_whole(system, *goal); });
      if (outcome.status == CAIRN_SUCCESS && has_failed(reached, *goal)) {
        throw Failure(CAIRN_NOT_CONVERGED, reached.shortfall);
      }
    };
    if (!goal || !succeeds(within, system, solve)) return hypres(&data, system.a, system.b, system.x);
    if (!reached.converged && reached.iterations < data.max_iter)
      return go_on(data, hypres, system, reached.iterations);
    record(reached, data);
    if (!reached.converged) hypre_error(HYPRE_ERROR_CONV);
    return hypre_error_flag;
  }

  // The program's method, with Cairn's cycle, has the last word where its test is not that of the true residual.
  template <class Data>
  static Code go_on(Data& data, Call hypres, const System& system, int iterations_so_far) {
    data.max_iter -= iterations_so_far;
    const Code code = hypres(&data, system.a, system.b, system.x);
    data.max_iter += iterations_so_far;
    data.num_iterations += iterations_so_far;
    return code;
  }

  Front front_;
  Settings settings_;
  std::mutex mutex_;
  std::map<void*, std::unique_ptr<Taken>> taken_;
  Contexts contexts_;
};

}  // namespace

Engine* cairn_takeover_open(const Front& front, std::string& obstacle) {
  Engine* engine = nullptr;
  const auto open = [&] {
    int running = 0;
    MPI_Initialized(&running);
    if (running == 0) refuse("the program has not started MPI");
    if (!has_expected_layout()) refuse("the program's hypre has other types than the one that Cairn was built for");
    const char* const text = std::getenv(settings_variable);
    engine = new Takeover(front, read_settings(text != nullptr ? text : ""));
  };
  obstacle = attempt(open).message.data();
  return engine;
}

}  // namespace cairn::takeover
