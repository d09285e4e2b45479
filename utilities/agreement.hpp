#pragma once

#include "utilities/communicator.hpp"

namespace cairn {

// Collective. Throws unless all ranks give the same number.
inline void require_agreement(const Communicator& ranks, Count number, const char* what) {
  if (ranks.max(number) != -ranks.max(-number)) throw Error(Status::invalid_input, "the ranks differ in ", what);
}

}  // namespace cairn
