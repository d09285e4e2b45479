#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct FlagLabel {
  const Index* labels;
  Index wanted;
  Index* flags;

  CAIRN_KERNEL void operator()(Index i) const { flags[i] = labels[i] == wanted ? 1 : 0; }
};

struct ListChosen {
  CsrView spread;
  Index* places;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : spread.entries(row)) {
      spread.columns[k] = k;
      spread.values[k] = 1;
      places[k] = row;
    }
  }
};

// For each row, and one more.
struct ListIdentity {
  Index rows;
  GlobalIndex first;
  Index* offsets;
  GlobalIndex* columns;
  double* values;

  CAIRN_KERNEL void operator()(Index row) const {
    offsets[row] = row;
    if (row == rows) return;
    columns[row] = first + row;
    values[row] = 1;
  }
};

struct CountWithDiagonal {
  CsrView a;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range entries = a.entries(row);
    const Index k = first_not_below(a.columns, entries, row);
    lengths[row] = entries.size() + (k < entries.last && a.columns[k] == row ? 0 : 1);
  }
};

struct CopyWithDiagonal {
  using Widths = Lanes<8>;
  CsrView a;
  const double* diagonal;
  CsrView sum;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = a.entries(row);
    const Index shift = sum.starts[row] - entries.first;
    const Index inserted = sum.entries(row).size() - entries.size();
    for (const Index k : lanes.share(entries)) {
      const Index column = a.columns[k];
      const Index place = k + shift + (column > row ? inserted : 0);
      sum.columns[place] = column;
      sum.values[place] = a.values[k] + (column == row ? diagonal[row] : 0);
    }
    if (inserted == 0 || !lanes.leader()) return;
    const Index place = first_not_below(a.columns, entries, row) + shift;
    sum.columns[place] = row;
    sum.values[place] = diagonal[row];
  }
};

}  // namespace cairn
