#include "utilities/mpi_device_support.hpp"

#include <link.h>
#include <mpi.h>

#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

namespace cairn {
namespace {

// A control variable of one number.
std::optional<bool> read_setting(const char* name) {
  int level = 0, index = 0, count = 0;
  MPI_Query_thread(&level);
  if (MPI_T_init_thread(level, &level) != MPI_SUCCESS) return std::nullopt;
  std::optional<bool> found;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  if (MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, nullptr, &handle, &count) == MPI_SUCCESS) {
    long long value = 0;
    if (count == 1 && MPI_T_cvar_read(handle, &value) == MPI_SUCCESS) found = value != 0;
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
  return found;
}

bool has_loaded(std::string_view part_of_name) {
  const auto matches = [](dl_phdr_info* library, std::size_t /*size*/, void* part) -> int {
    return std::string_view(library->dlpi_name).find(*static_cast<std::string_view*>(part)) != std::string_view::npos;
  };
  return dl_iterate_phdr(matches, &part_of_name) != 0;
}

}  // namespace

OpenMpiFacts facts_of_this_process() { return {read_setting, has_loaded}; }

bool bear_out_the_claim(const OpenMpiFacts& facts, std::string_view backend) {
  if (backend == "cuda" && facts.setting("opal_cuda_support") == false) return false;
  // UCX loads a module for each kind of memory that it knows.
  if (facts.has_loaded("/libucp.")) return facts.has_loaded(backend == "cuda" ? "/libuct_cuda." : "/libuct_rocm.");
  // These would get the pointer too, and do not tell what they can do with it.
  return !facts.has_loaded("/libfabric.") && !facts.has_loaded("/libpsm2.");
}

bool mpi_takes_device_buffers([[maybe_unused]] std::string_view backend) {
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  if (backend == "cuda") {
    static const bool takes = MPIX_Query_cuda_support() == 1 && bear_out_the_claim(facts_of_this_process(), backend);
    return takes;
  }
#endif
#if defined(MPIX_ROCM_AWARE_SUPPORT) && MPIX_ROCM_AWARE_SUPPORT
  if (backend == "hip") return MPIX_Query_rocm_support() == 1 && bear_out_the_claim(facts_of_this_process(), backend);
#endif
  int offered = 0;
#if defined(MPIX_GPU_SUPPORT_CUDA) && defined(MPIX_GPU_SUPPORT_HIP)  // MPICH 4 and its kin answer for this run
  if (backend == "cuda") MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &offered);
  if (backend == "hip") MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &offered);
#endif
  return offered != 0;
}

}  // namespace cairn
