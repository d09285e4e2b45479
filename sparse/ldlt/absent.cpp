// Takes the place of dissection.cpp and factor.cpp in a build without their libraries.
#include "sparse/ldlt/factor.hpp"
#include "utilities/error.hpp"

namespace cairn::ldlt {
namespace {

[[noreturn]] void refuse() {
  throw Error(Status::invalid_input, "this build of Cairn has no LDLT, which needs Eigen and METIS (CAIRN_LDLT)");
}

}  // namespace

std::vector<Index> nested_dissection(const Pattern& /*graph*/) { refuse(); }

Factor factor(const Matrix& /*a*/, const Structure& /*structure*/, Flaws /*flaws*/, Panels /*panels*/) { refuse(); }

}  // namespace cairn::ldlt
