// For a build without MPI.
#include "plugins/amgx_api/ranks.hpp"

namespace cairn::amgx {

std::shared_ptr<Ranks> join_ranks(void* /*communicator*/) {
  throw Failure(AMGX_RC_NOT_IMPLEMENTED, "this Cairn was built without MPI, so the communicator must be NULL");
}

void abort_all_ranks(int status) { std::exit(status); }

}  // namespace cairn::amgx
