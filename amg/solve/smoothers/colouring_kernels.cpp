#include "amg/solve/smoothers/colouring_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ColourRows, KeyColours, FindColourStarts> colouring_kernels;
}
