#include "amg/setup/classical/pmis_sweeps_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<KeepFirstWinners, SweepPoints, AwaitPoints> pmis_sweeps_kernels;
}
