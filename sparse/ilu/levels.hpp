// The rows of a strictly triangular pattern in levels, so that a row reads only rows of earlier levels.
#pragma once

#include <vector>

#include "device/launch.hpp"
#include "sparse/ilu/levels_kernels.hpp"

namespace cairn {

class Levels {
 public:
  Levels() = default;
  // Takes time in proportion to the entries and the depth. The pattern's values are not read.
  Levels(Context& context, const CsrView& pattern, Index rows);

  // Level by level, and ascending within each.
  const Array<Index>& rows() const { return rows_; }
  Index depth() const { return static_cast<Index>(host_bounds_.size()) - 1; }

  // Calls step(lanes, item) for each item, where item / items_per_row is a place in rows(). Consecutive levels of at
  // most `narrow` items share a launch, and get one lane an item.
  template <class Step>
  void run(Context& context, const Step& step, int items_per_row, Shape shape, Index narrow = narrow_level) const {
    const auto items = [&](Index level) { return (host_bounds_[level + 1] - host_bounds_[level]) * items_per_row; };
    for (Index level = 0, end = 0; level < depth(); level = end) {
      while (end < depth() && items(end) <= narrow) ++end;
      if (end > level + 1) {
        launch(context, 1, RunNarrowLevels<Step>{step, bounds_, {level, end}, items_per_row}, {narrow_level});
      } else {
        launch(context, items(level), RunLevel<Step>{step, host_bounds_[level] * items_per_row}, shape);
        end = level + 1;
      }
    }
  }

 private:
  Array<Index> rows_, bounds_;
  std::vector<Index> host_bounds_{0};
};

}  // namespace cairn
