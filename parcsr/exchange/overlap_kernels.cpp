#include "parcsr/exchange/overlap_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FlagBandsWithGhosts, AddTwoTotals> overlap_kernels;
}
