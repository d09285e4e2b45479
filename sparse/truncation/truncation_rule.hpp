// Which entries of a row truncation keeps, and how it scales them. Every path decides through these functions.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Ranks a rank's columns (its own first, then the ghosts in ascending order) as their global numbers do.
struct ColumnOrder {
  Index owned = 0;
  Index ghosts_below = 0;  // ghosts whose global number is below the owned ones

  CAIRN_ANYWHERE Index operator()(Index column) const {
    if (column < owned) return column + ghosts_below;
    return column - owned < ghosts_below ? column - owned : column;
  }
  CAIRN_ANYWHERE Index column_at(Index place) const {
    if (place < ghosts_below) return place + owned;
    return place - ghosts_below < owned ? place - ghosts_below : place;
  }
};

struct TruncationRule {
  static constexpr double cancellation = 1e-12;

  double factor = 0;
  int max_entries = 0;  // 0 means no limit

  CAIRN_ANYWHERE bool keeps_all() const { return factor == 0 && max_entries == 0; }
  CAIRN_ANYWHERE double threshold(double largest) const { return factor * largest; }
  CAIRN_ANYWHERE bool passes(double magnitude, double largest) const { return magnitude >= threshold(largest); }

  // Whether an entry is kept in preference to another. The places come from a ColumnOrder.
  CAIRN_ANYWHERE static bool outranks(double magnitude, Index place, double other_magnitude, Index other_place) {
    return place < other_place ? magnitude >= other_magnitude : magnitude > other_magnitude;
  }

  CAIRN_ANYWHERE static double rescaling(double former_sum, double kept_sum, double kept_magnitudes) {
    return fabs(kept_sum) <= cancellation * kept_magnitudes ? 1 : former_sum / kept_sum;
  }
};

}  // namespace cairn
