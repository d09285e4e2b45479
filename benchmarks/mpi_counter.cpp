// Preloaded into an MPI program, counts the calls that Cairn communicates by. At the end it prints the largest count of
// any rank, and the largest resident size.
#include <mpi.h>
#include <sys/resource.h>

#include <array>
#include <cstdio>
#include <set>

namespace {

long messages = 0, collectives = 0;
std::set<MPI_Request> persistent_sends;

template <class Make, class... Arguments>
int make_send(Make make, MPI_Request* request, Arguments... arguments) {
  const int result = make(arguments..., request);
  persistent_sends.insert(*request);
  return result;
}

}  // namespace

int MPI_Send_init(const void* buffer, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return make_send(PMPI_Send_init, request, buffer, count, type, dest, tag, comm);
}

int MPI_Ssend_init(const void* buffer, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return make_send(PMPI_Ssend_init, request, buffer, count, type, dest, tag, comm);
}

int MPI_Request_free(MPI_Request* request) {
  persistent_sends.erase(*request);
  return PMPI_Request_free(request);
}

int MPI_Start(MPI_Request* request) {
  messages += static_cast<long>(persistent_sends.count(*request));
  return PMPI_Start(request);
}

int MPI_Iallreduce(const void* sendbuf, void* recvbuf, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm comm,
                   MPI_Request* request) {
  ++collectives;
  return PMPI_Iallreduce(sendbuf, recvbuf, count, type, operation, comm, request);
}

int MPI_Scan(const void* sendbuf, void* recvbuf, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm comm) {
  ++collectives;
  return PMPI_Scan(sendbuf, recvbuf, count, type, operation, comm);
}

int MPI_Finalize() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::array<long, 3> largest{messages, collectives, usage.ru_maxrss};
  int rank = 0;
  PMPI_Allreduce(MPI_IN_PLACE, largest.data(), largest.size(), MPI_LONG, MPI_MAX, MPI_COMM_WORLD);
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    std::fprintf(stderr, "mpi_messages %ld\nmpi_collectives %ld\nmpi_resident_kb %ld\n", largest[0], largest[1],
                 largest[2]);
  }
  return PMPI_Finalize();
}
