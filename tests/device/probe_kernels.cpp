#include "tests/device/probe_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn::probe {
const Instantiate<ObserveCollectives, KeepPositive, ReadOthersScratch<true>, ReadOthersScratch<false>, ItemMoments,
                  RowMoments, Telescope, FindMultiple, Add, Race, Misbehave>
    probe_kernels;
}
