#include "solver/preconditioner.hpp"

namespace cairn {

std::unique_ptr<Preconditioner> make_ilu(const PreconditionerRequest& /*request*/) {
  throw Error(Status::invalid_input, "preconditioner=ilu is not in this build");
}

}  // namespace cairn
