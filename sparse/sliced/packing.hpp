#pragma once

namespace cairn {

// How a matrix is stored for the solve phase.
struct Packing {
  bool may_narrow = false;        // only with float
  double scale = 1;               // of the values
  bool keeps_remainders = false;  // of narrowed couplings, where lanes share the work
  bool symmetric = false;         // the matrix
};

}  // namespace cairn
