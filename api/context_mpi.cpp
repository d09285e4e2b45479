#include "api/handles.hpp"
#include "api/include/cairn_mpi.h"
#include "utilities/mpi_communicator.hpp"

using namespace cairn;

cairn_status cairn_context_create_mpi(const char* backend, MPI_Comm communicator, cairn_context** context) {
  if (context != nullptr) *context = nullptr;
  return guard([&] { create_context(backend, std::make_shared<MpiCommunicator>(communicator), context); });
}

cairn_status cairn_context_create_mpi_fortran(const char* backend, MPI_Fint communicator, cairn_context** context) {
  // MPI would abort the conversion before MPI_Init; the other call then says what is wrong.
  MPI_Comm converted = mpi_is_running() ? MPI_Comm_f2c(communicator) : MPI_COMM_NULL;
  return cairn_context_create_mpi(backend, converted == MPI_Comm{} ? MPI_COMM_NULL : converted, context);
}
