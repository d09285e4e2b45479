// Classical strength. With a_ii > 0 (else with all signs turned), i depends strongly on j if
//
//   -a_ij >= threshold * max_k (-a_ik) > 0,
//
// unless the row's sum exceeds max_row_sum * a_ii: such a row is left to the smoother.
#pragma once

#include <cfloat>

#include "amg/setup/grid_kernels.hpp"
#include "device/atomic.hpp"

namespace cairn {

// A row's cutoff is the weakest value that counts as strong, with its sign. The diagonal's sign is the other one.
CAIRN_KERNEL bool is_strong(double value, double cutoff) { return cutoff < 0 ? value <= cutoff : value >= cutoff; }

// Lists each row's strong columns at the start of the row's own places, and counts the rows that depend on each point.
struct FindStrong {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  CsrView a;
  RowFactsView facts;
  double threshold, max_row_sum;
  double* cutoffs;
  CsrView strong;
  Index* dependants;

  // Collective.
  template <class Group>
  CAIRN_KERNEL double cutoff_of(Group lanes, Index row, Range entries) const {
    const double diagonal = facts.diagonals[row];
    const double opposite = diagonal < 0 ? 1 : -1;
    const bool dominant = max_row_sum < 1 && -opposite * facts.sums[row] > max_row_sum * fabs(diagonal);
    double largest = 0;
    for_each_entry(a, lanes.share(entries),
                   [&](Index /*column*/, double value) { largest = larger(largest, opposite * value); });
    largest = lanes.max(largest);
    return opposite * (dominant ? HUGE_VAL : larger(threshold * largest, DBL_MIN));
  }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = a.entries(row);
    const double cutoff = cutoff_of(lanes, row, entries);
    Index end = entries.first;
    for (Index first = entries.first; first < entries.last; first += lanes.size()) {
      const Index k = first + lanes.rank();
      const bool listed = k < entries.last && is_strong(a.values[k], cutoff);
      const Tally tally = lanes.count_before(listed);
      if (listed) {
        const Index column = a.columns[k];
        strong.columns[end + tally.before] = column;
        atomic_add(dependants + column, 1);
      }
      end += tally.total;
    }
    if (lanes.leader()) {
      cutoffs[row] = cutoff;
      strong.ends[row] = end;
    }
  }
};

}  // namespace cairn
