#include "parcsr/exchange/ghost_rows_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureLeavingRows, PackLeavingRows, UnpackEntries> ghost_rows_kernels;
}
