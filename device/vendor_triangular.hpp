// The vendor's sparse triangular solve, which the benchmarks compare with. It is no part of the library.
#pragma once

#include <array>
#include <functional>

#include "device/vendor_sparse.hpp"

namespace cairn {

// x = T^-1 b for a triangular matrix with a unit diagonal, on the two arrays that it was prepared with.
using PrepareTriangular = std::function<void()> (*)(Context& context, const VendorCsr& t, bool lower, const double* b,
                                                    double* x);

// By back end. Filled when the program loads; null where there is none.
inline std::array<PrepareTriangular, backend_count> vendor_triangular_solves{};

}  // namespace cairn
