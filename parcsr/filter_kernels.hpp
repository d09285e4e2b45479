// Copies the entries that a rule keeps. A Rule has
//
//   CAIRN_KERNEL bool keeps(Index row, Index column, double value) const;
//   CAIRN_KERNEL double kept_value(Index row, Index column, double value) const;
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// For a rule that changes no value.
struct KeepsValues {
  CAIRN_KERNEL static double kept_value(Index /*row*/, Index /*column*/, double value) { return value; }
};

template <class Rule>
struct CountKept {
  using Widths = Lanes<4, 8, 32>;
  CsrView a;
  Rule rule;
  Index* lengths;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Index count = 0;
    for_each_entry(lanes, a, row, [&](Index column, double value) { count += rule.keeps(row, column, value) ? 1 : 0; });
    count = lanes.sum(count);
    if (lanes.leader()) lengths[row] = count;
  }
};

template <class Rule>
struct CopyKept {
  using Widths = typename CountKept<Rule>::Widths;
  CsrView a;
  Rule rule;
  CsrView kept;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = a.entries(row);
    Index end = kept.starts[row];
    for (Index first = entries.first; first < entries.last; first += lanes.size()) {
      const Index k = first + lanes.rank();
      const Index column = k < entries.last ? a.columns[k] : -1;
      const double value = k < entries.last ? a.values[k] : 0;
      const bool keeps = column >= 0 && rule.keeps(row, column, value);
      const Tally tally = lanes.count_before(keeps);
      if (keeps) {
        kept.columns[end + tally.before] = column;
        kept.values[end + tally.before] = rule.kept_value(row, column, value);
      }
      end += tally.total;
    }
  }
};

}  // namespace cairn
