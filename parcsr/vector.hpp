// A distributed vector is each rank's part in an Array. These calls on it are collective.
#pragma once

#include "device/array.hpp"

namespace cairn {

// The largest magnitude. Throws on all ranks if an entry is not finite, naming the vector and the row.
double finite_magnitude(Context& context, const Array<double>& x, const char* name);

// Turns each rank's part of some sums, in the back end's memory, into the whole sums.
void sum_over_ranks(Context& context, double* parts, int count = 1);

}  // namespace cairn
