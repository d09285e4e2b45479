#include "api/handles.hpp"
#include "api/include/cairn_mpi.h"
#include "utilities/mpi_communicator.hpp"

using namespace cairn;

cairn_status cairn_context_create_mpi(const char* backend, MPI_Comm communicator, cairn_context** context) {
  if (context != nullptr) *context = nullptr;
  return guard([&] { create_context(backend, std::make_shared<MpiCommunicator>(communicator), context); });
}
