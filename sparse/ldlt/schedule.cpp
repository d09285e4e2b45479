// Supernodes are first joined into bundles: a large one alone, or small neighbours within a level. The tasks of a
// bundle share a counter. With L a bundle waits for those that hold its children, and with L^T for its parents'.
#include "sparse/ldlt/schedule.hpp"

#include <algorithm>

namespace cairn::ldlt {
namespace {

// So many lanes read adjacent entries, at the least: rows of a panel with L, slices of a column with L^T.
constexpr Index adjacent_rows = 8, adjacent_slices = 4;
// A lane's sum is not split further than to the terms that it loads at once.
constexpr Index shortest_slice = 8;

class Scheduler {
 public:
  Scheduler(const Structure& structure, Triangle triangle, const Tuning& tuning)
      : structure_(structure),
        tuning_(tuning),
        lower_(triangle == Triangle::lower),
        input_starts_(lower_ ? structure.column_starts : structure.place_starts),
        output_starts_(lower_ ? structure.place_starts : structure.column_starts),
        least_slices_(lower_ || !tuning.sliced ? 1 : adjacent_slices) {
    for (const Index level : Range{0, structure.levels()}) bundle(structure.level(level));
  }

  Schedule run() const {
    const auto count = static_cast<Index>(bundles_.size());
    Schedule result{{}, std::vector<Index>(count)};
    for (const Index step : Range{0, count}) {
      const Index number = lower_ ? step : count - 1 - step;
      const Range supernodes = bundles_[number];
      const Range outputs = span(output_starts_, supernodes);
      const Range waiting = successors(supernodes);
      const Index share = outputs_for_a_task(supernodes);
      for (const Index first : Range{outputs.first, outputs.last, share}) {
        const Range own{first, smaller(first + share, outputs.last)};
        result.tasks.push_back({supernodes, inputs_of(supernodes, own), own, slices(supernodes, own), number, waiting});
      }
      for (const Index successor : waiting) result.waits[successor] += divide_up(outputs.size(), share);
    }
    return result;
  }

 private:
  static Range span(const std::vector<Index>& starts, Range supernodes) {
    return {starts[supernodes.first], starts[supernodes.last]};
  }

  bool fits_one_task(Range supernodes) const {
    return supernodes.size() <= tuning_.room.supernodes &&
           span(structure_.entry_starts, supernodes).size() <= tuning_.task_entries &&
           span(input_starts_, supernodes).size() <= tuning_.room.inputs &&
           span(output_starts_, supernodes).size() <= tuning_.room.sums / least_slices_;
  }

  void bundle(Range level) {
    for (const Index supernode : level) {
      if (supernode == level.first || !fits_one_task({bundles_.back().first, supernode + 1})) {
        bundles_.push_back({supernode, supernode});
      }
      ++bundles_.back().last;
      bundle_of_.push_back(static_cast<Index>(bundles_.size()) - 1);
    }
  }

  Range successors(Range supernodes) const {
    const Range parents{structure_.parents[supernodes.first], structure_.parents[supernodes.last - 1] + 1};
    const Range next = lower_ ? parents : span(structure_.child_starts, supernodes);
    if (next.size() == 0 || next.first == structure_.supernodes()) return {0, 0};
    return {bundle_of_[next.first], bundle_of_[next.last - 1] + 1};
  }

  Index outputs_for_a_task(Range supernodes) const {
    if (fits_one_task(supernodes)) return span(output_starts_, supernodes).size();
    const Count inputs = span(input_starts_, supernodes).size();
    const Index most = tuning_.room.sums / least_slices_;
    Index outputs = lower_ ? adjacent_rows : adjacent_slices;
    while (2 * inputs * outputs <= tuning_.task_entries) outputs *= 2;
    return smaller(outputs, most);
  }

  // A part of a panel leaves out the inputs that lie above its diagonal.
  Range inputs_of(Range supernodes, Range outputs) const {
    const Range all = span(input_starts_, supernodes);
    if (supernodes.size() > 1) return all;
    const Index shift = all.first - output_starts_[supernodes.first];
    return lower_ ? Range{all.first, smaller(all.last, outputs.last + shift)} : Range{outputs.first + shift, all.last};
  }

  // Enough to give every lane a sum.
  Index slices(Range supernodes, Range outputs) const {
    if (!tuning_.sliced) return 1;
    const Index mean_terms = inputs_of(supernodes, outputs).size() / supernodes.size();
    const Index lanes = smaller(tuning_.lanes, tuning_.room.sums);
    return larger(least_slices_, smaller(lanes / outputs.size(), divide_up(mean_terms, shortest_slice)));
  }

  const Structure& structure_;
  const Tuning& tuning_;
  bool lower_;
  const std::vector<Index>&input_starts_, &output_starts_;
  Index least_slices_;
  std::vector<Range> bundles_;
  std::vector<Index> bundle_of_;
};

}  // namespace

Tuning Tuning::suited_to(const DeviceLimits& limits, Index rows) {
  Tuning tuning;
  if (!limits.has_warps()) {  // a thread gains from long runs, and has a cache to hold them
    tuning.task_entries *= 16;
    tuning.sliced = false;
    return tuning;
  }
  // A factor that leaves a GPU idle takes as long as it has levels, and larger supernodes make fewer of them.
  tuning.padding *= std::clamp(limits.resident_threads / larger(rows, 1), 1, 64);
  return tuning;
}

Schedule schedule(const Structure& structure, Triangle triangle, const Tuning& tuning) {
  return Scheduler(structure, triangle, tuning).run();
}

}  // namespace cairn::ldlt
