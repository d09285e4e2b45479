#include "parcsr/symmetry_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureSkew> symmetry_kernels;
}
