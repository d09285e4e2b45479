#pragma once

#include "sparse/any_csr.hpp"

namespace cairn {

// `before` counts the coarse points ahead of each point.
struct NumberCoarse {
  const Index* before;
  Index* coarse_of;
  Index* points;

  CAIRN_KERNEL void operator()(Index point) const {
    const bool coarse = before[point + 1] != before[point];
    coarse_of[point] = coarse ? before[point] : -1;
    if (coarse) points[before[point]] = point;
  }
};

// A coarse ghost's global number is its owner's own number for it, after that rank's first.
struct NameCoarseGhosts {
  const Index* points;
  Index owned;
  const Index* numbers;      // for each ghost
  const Index* last_ghosts;  // for each owner
  const GlobalIndex* firsts;
  Index owners;
  GlobalIndex* names;

  CAIRN_KERNEL void operator()(Index k) const {
    const Index ghost = points[k] - owned;
    names[k] = firsts[first_not_below(last_ghosts, {0, owners}, ghost)] + numbers[ghost];
  }
};

struct FlagPoints {
  const Index* points;
  Index* flags;

  CAIRN_KERNEL void operator()(Index k) const { flags[points[k]] = 1; }
};

struct FlagLongRows {
  AnyCsrView a;
  Index length;
  Index* flags;

  CAIRN_KERNEL void operator()(Index row) const {
    if (a.entries(row).size() >= length) flags[row] = 1;
  }
};

// Flags the listed points whose rows of P are empty, and counts them.
struct FlagStranded {
  using Total = Count;
  const Index* points;
  AnyCsrView p;
  Index* flags;

  CAIRN_KERNEL Count operator()(Index k) const {
    if (p.entries(points[k]).size() > 0) return 0;
    flags[points[k]] = 1;
    return 1;
  }
};

// Each coarse point's row has a single 1.
struct FillInjection {
  const Index* coarse_of;
  CsrView injection;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index coarse = coarse_of[row];
    injection.starts[row] = larger(coarse, 0);
    injection.ends[row] = coarse + 1;
    if (coarse < 0) return;
    injection.columns[coarse] = coarse;
    injection.values[coarse] = 1;
  }
};

}  // namespace cairn
