// Classical strength. With a_ii > 0 (else with all signs turned), i depends strongly on j if
//
//   -a_ij >= threshold * max_k (-a_ik) > 0,
//
// unless the row's sum exceeds max_row_sum * a_ii: such a row is left to the smoother.
//
// Entries of the diagonal's sign cancel others of the opposite one, which then only look strong. So the threshold rises
// with their share of the row.
#pragma once

#include <cfloat>

#include "amg/setup/grid_kernels.hpp"
#include "device/atomic.hpp"

namespace cairn {

// A row's cutoff is the weakest value that counts as strong, with its sign. The diagonal's sign is the other one.
CAIRN_KERNEL bool is_strong(double value, double cutoff) { return cutoff < 0 ? value <= cutoff : value >= cutoff; }

struct StrengthRule {
  double threshold = 0.25, max_row_sum = 0.9;
  double positive_row_threshold = threshold;

  // Linear elements on good tetrahedra lie near the first share, and stretched bricks above the second.
  CAIRN_KERNEL double threshold_of(const RowFacts& row) const {
    constexpr double mild_share = 0.13, positive_share = 0.25;
    const double stiffness = (row.positive_share() - mild_share) / (positive_share - mild_share);
    return threshold + smaller(1.0, larger(0.0, stiffness)) * (positive_row_threshold - threshold);
  }
};

// Lists each row's strong columns at the start of the row's own places, and counts the rows that depend on each point.
struct FindStrong {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  AnyCsrView a;
  RowFactsView facts;
  StrengthRule rule;
  double* cutoffs;
  CsrView strong;
  Index* dependants;

  // Collective.
  template <class Group>
  CAIRN_KERNEL double cutoff_of(Group lanes, Index row, Range entries) const {
    RowFacts own = facts[row];
    const double opposite = -own.sign();
    double largest = 0;
    double diagonal = 0;
    for_each_entry(a, lanes.share(entries), [&](Index column, double value) {
      largest = larger(largest, opposite * value);
      diagonal = column == row ? value : diagonal;
    });
    largest = lanes.max(largest);
    if (!facts.has_diagonals()) own.diagonal = lanes.max(diagonal);
    const bool dominant = rule.max_row_sum < 1 && own.sign() * own.sum > rule.max_row_sum * fabs(own.diagonal);
    return opposite * (dominant ? HUGE_VAL : larger(rule.threshold_of(own) * largest, DBL_MIN));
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

#ifdef CAIRN_TARGET_HOST
#include "amg/setup/classical/host/strength.hpp"
#endif
