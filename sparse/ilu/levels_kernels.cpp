#include "sparse/ilu/levels_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountReaders, QueueUnread, PeelLevel, PeelNarrowLevels, FindLevelBounds> levels_kernels;
}
