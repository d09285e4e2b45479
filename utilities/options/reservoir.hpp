// The options of the CPR preconditioner.
#pragma once

namespace cairn {

struct ReservoirOptions {};

}  // namespace cairn
