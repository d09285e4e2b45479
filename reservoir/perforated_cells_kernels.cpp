#include "reservoir/perforated_cells_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FlagCells, ListFlaggedRows, ListRowsOfCells, KeyByRow, SubtractTerms> perforated_cells_kernels;
}
