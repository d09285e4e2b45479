#include "krylov/floating_parts_kernels.hpp"
#include "device/instantiate.hpp"
#include "parcsr/exchange/halo_kernels.hpp"

namespace cairn {
const Instantiate<Pack<PartLabel>, PlantForest, JoinNeighbours, FindRoots, AnchorParts, TakeRootsLabel, LowerLabels,
                  FlagFirstRows, NumberParts, ListParts, FindPartStarts, ShiftParts, SquareMeans>
    floating_parts_kernels;
}
