#include "plugins/hypre_api/rank_group.hpp"

#include <algorithm>
#include <string_view>

#ifndef HYPRE_SEQUENTIAL
#include "cairn_mpi.h"
#include "utilities/mpi_communicator.hpp"
#endif

namespace cairn::hypre_api {
namespace {

bool is_on_gpu(const cairn_context* context) {
  const char* name = nullptr;
  check(cairn_context_describe(context, "backend", &name));
  return std::string_view(name) != "host";
}

}  // namespace

#ifdef HYPRE_SEQUENTIAL

RankGroup::RankGroup(MPI_Comm /*communicator*/, const char* backend)
    : ranks_(std::make_unique<Communicator>()),
      context_(make_owned<cairn_context>(cairn_context_create, backend)),
      on_gpu_(is_on_gpu(context())) {}

RankGroup::~RankGroup() = default;

bool RankGroup::spans(MPI_Comm /*communicator*/) const { return true; }

#else

RankGroup::RankGroup(MPI_Comm communicator, const char* backend)
    : ranks_(std::make_unique<MpiCommunicator>(communicator)),
      context_(make_owned<cairn_context>(cairn_context_create_mpi, backend, communicator)),
      on_gpu_(is_on_gpu(context())) {
  MPI_Comm_group(communicator, &group_);
}

RankGroup::~RankGroup() {
  if (mpi_is_running()) MPI_Group_free(&group_);
}

bool RankGroup::spans(MPI_Comm communicator) const {
  if (!mpi_is_running() || communicator == MPI_COMM_NULL) return false;
  MPI_Group group = MPI_GROUP_NULL;
  int likeness = MPI_UNEQUAL;
  MPI_Comm_group(communicator, &group);
  MPI_Group_compare(group, group_, &likeness);
  MPI_Group_free(&group);
  return likeness == MPI_IDENT;
}

#endif

cairn_memory RankGroup::locate(HYPRE_MemoryLocation location, std::initializer_list<const void*> arrays) const {
  if (location == HYPRE_MEMORY_HOST) return CAIRN_MEMORY_HOST;
  if (location == HYPRE_MEMORY_UNDEFINED) {
    const auto* first = std::find_if(arrays.begin(), arrays.end(), [](const void* array) { return array != nullptr; });
    if (first == arrays.end() || !memory_.holds(*first)) return CAIRN_MEMORY_HOST;
    if (std::any_of(first + 1, arrays.end(), [&](const void* array) { return array && !memory_.holds(array); })) {
      throw Error(Status::invalid_input, "only some of the arrays lie on the device");
    }
  }
  memory_.wait();
  return CAIRN_MEMORY_DEVICE;
}

}  // namespace cairn::hypre_api
