// The options of the CPR preconditioner.
#pragma once

#include <optional>

namespace cairn {

struct ReservoirOptions {
  std::optional<int> pressure_unknown;
};

}  // namespace cairn
