#include "amg/solve/coarse/panel_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ScaleForPanels, EliminatePanel, UnscaleFromPanels> panel_kernels;
}
