// What a preconditioner with levels tells of them.
#pragma once

#include <functional>

#include "parcsr/exchange/traffic.hpp"

namespace cairn {

struct LevelReport {
  Count rows = 0, nonzeros = 0, active_ranks = 0, interpolation_nonzeros = 0, bytes = 0;
  double smoother_weight = 0;
  bool aggressive = false;
  Traffic traffic = {};
};

// Hears of each level that a setup reaches. It may be empty.
using LevelProgress = std::function<void(int level, Count rows)>;

}  // namespace cairn
