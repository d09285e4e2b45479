#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct InterleaveComponents {
  GlobalIndex first_row;
  int unknowns_per_node;
  Index* components;

  CAIRN_KERNEL void operator()(Index row) const {
    components[row] = static_cast<Index>((first_row + row) % unknowns_per_node);
  }
};

struct CountOwnComponent {
  using Widths = Lanes<4, 8, 32>;
  CsrView a;
  const Index* components;
  Index* lengths;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index own = components[row];
    Index count = 0;
    for_each_neighbour(a, lanes.share(a.entries(row)), components,
                       [&](Index /*column*/, Index component) { count += component == own ? 1 : 0; });
    count = lanes.sum(count);
    if (lanes.leader()) lengths[row] = count;
  }
};

struct CopyOwnComponent {
  using Widths = CountOwnComponent::Widths;
  CsrView a;
  const Index* components;
  CsrView kept;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = a.entries(row);
    const Index own = components[row];
    Index end = kept.starts[row];
    for (Index first = entries.first; first < entries.last; first += lanes.size()) {
      const Index k = first + lanes.rank();
      const Index column = k < entries.last ? a.columns[k] : -1;
      const double value = k < entries.last ? a.values[k] : 0;
      const bool same = column >= 0 && components[column] == own;
      const Tally tally = lanes.count_before(same);
      if (same) {
        kept.columns[end + tally.before] = column;
        kept.values[end + tally.before] = value;
      }
      end += tally.total;
    }
  }
};

}  // namespace cairn
