#include "sparse/triples_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureTriples, FillTriples> triples_kernels;
}
