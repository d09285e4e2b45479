#include "solver/preconditioner.hpp"

namespace cairn {

std::unique_ptr<Preconditioner> make_cpr(const PreconditionerRequest& /*request*/) {
  throw Error(Status::invalid_input, "preconditioner=cpr is not in this build");
}

}  // namespace cairn
