#include "parcsr/assembly/comparison_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindDifference<Index>, FindDifference<GlobalIndex>, FindDifference<double>> comparison_kernels;
}
