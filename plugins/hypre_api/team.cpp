#include "plugins/hypre_api/team.hpp"

#include <cstring>

#include "plugins/hypre_api/device_copy.hpp"

#ifndef HYPRE_SEQUENTIAL
#include "cairn_mpi.h"
#include "utilities/mpi_communicator.hpp"
#endif

namespace cairn::hypre_api {
namespace {

std::string backend_of(const cairn_context* context) {
  const char* name = nullptr;
  check(cairn_context_describe(context, "backend", &name));
  return name;
}

}  // namespace

#ifdef HYPRE_SEQUENTIAL

Team::Team(MPI_Comm /*communicator*/, const char* backend)
    : ranks_(std::make_unique<Communicator>()),
      context_(make_owned<cairn_context>(cairn_context_create, backend)),
      backend_(backend_of(context())) {}

Team::~Team() = default;

bool Team::spans(MPI_Comm /*communicator*/) const { return true; }

#else

Team::Team(MPI_Comm communicator, const char* backend)
    : ranks_(std::make_unique<MpiCommunicator>(communicator)),
      context_(make_owned<cairn_context>(cairn_context_create_mpi, backend, communicator)),
      backend_(backend_of(context())) {
  MPI_Comm_group(communicator, &group_);
}

Team::~Team() {
  if (mpi_is_running()) MPI_Group_free(&group_);
}

bool Team::spans(MPI_Comm communicator) const {
  if (!mpi_is_running() || communicator == MPI_COMM_NULL) return false;
  MPI_Group group = MPI_GROUP_NULL;
  int likeness = MPI_UNEQUAL;
  MPI_Comm_group(communicator, &group);
  MPI_Group_compare(group, group_, &likeness);
  MPI_Group_free(&group);
  return likeness == MPI_IDENT;
}

#endif

void Team::copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes == 0) return;
#ifdef CAIRN_HAS_CUDA
  if (backend_ == "cuda") return cuda::copy_on_default_stream(to, from, bytes);
#endif
#ifdef CAIRN_HAS_HIP
  if (backend_ == "hip") return hip::copy_on_default_stream(to, from, bytes);
#endif
  std::memcpy(to, from, bytes);
}

}  // namespace cairn::hypre_api
