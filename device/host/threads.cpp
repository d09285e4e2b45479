#include "device/host/threads.hpp"

#include <omp.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace cairn::host {
namespace {

std::atomic<bool> forked{false};

// The launcher knows of them all, and a context's communicator may hold just one.
int ranks_on_machine() {
  for (const char* name :
       {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "PALS_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"}) {
    if (const char* count = std::getenv(name)) return std::max(std::atoi(count), 1);
  }
  return 1;
}

}  // namespace

int fair_threads() {
  [[maybe_unused]] static const int watching = pthread_atfork(nullptr, nullptr, [] { forked = true; });
  static const int cores_of_process = omp_get_num_procs();
  static const int share = std::max(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)) / ranks_on_machine(), 1);
  static const bool user_has_said = std::getenv("OMP_NUM_THREADS") != nullptr;
  if (forked) return 1;
  const int offered = omp_get_max_threads();
  return user_has_said || offered != cores_of_process ? offered : std::min(offered, share);
}

}  // namespace cairn::host
