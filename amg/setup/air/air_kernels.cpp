#include "amg/setup/air/air_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountKept<SizeableEntries>, CopyKept<SizeableEntries>, CountKept<NeumannStep>, CopyKept<NeumannStep>,
                  RestoreScales, RestoreSums>
    air_kernels;
}
