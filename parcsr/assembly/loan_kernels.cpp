#include "parcsr/assembly/loan_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindDescent, FindBadGhost> loan_kernels;
}
