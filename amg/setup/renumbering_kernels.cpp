#include "amg/setup/renumbering_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureScatter, SowPatches, GrowPatches, KeyByPatch, InvertOrder, MeasureFormerRows, MoveRows>
    renumbering_kernels;
}
