#include "parcsr/symmetry_kernels.hpp"

#include "device/instantiate.hpp"
#include "sparse/rows/long_rows.hpp"

namespace cairn {
const Instantiate<OnRowsOfLength<MeasureSkew>> symmetry_kernels;
}
