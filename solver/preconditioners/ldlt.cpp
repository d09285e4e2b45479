#include "solver/preconditioner.hpp"

namespace cairn {

std::unique_ptr<Preconditioner> make_ldlt(const PreconditionerRequest& /*request*/) {
  throw Error(Status::invalid_input, "preconditioner=ldlt is not in this build");
}

}  // namespace cairn
