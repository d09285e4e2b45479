// Connected parts by union-find. A tree's root is its lowest point, so the result does not depend on the order of work.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/zero_sum.hpp"

namespace cairn {

// A part takes the lowest label of its points. This type has a compare-and-swap on every back end.
using PartLabel = unsigned long long;  // NOLINT(google-runtime-int)
constexpr PartLabel anchored_part = 0, unnumbered_part = ~PartLabel{0};

struct Forest {
  Index* parents;

  // A parent that is read too early is still an ancestor.
  CAIRN_KERNEL Index root(Index point) const {
    for (Index parent = relaxed_load(parents + point); parent != point;) {
      const Index grandparent = relaxed_load(parents + parent);
      if (grandparent != parent) relaxed_store(parents + point, grandparent);
      point = parent;
      parent = grandparent;
    }
    return point;
  }

  CAIRN_KERNEL void join(Index one, Index other) const {
    for (one = root(one), other = root(other); one != other;) {
      const Index high = larger(one, other);
      other = smaller(one, other);
      const Index former = atomic_compare_swap(parents + high, high, other);
      one = former == high ? other : root(former);
    }
  }
};

// Each owned point starts under its first neighbour, which spares most of the atomics.
struct PlantForest {
  using Total = Largest<Index>;  // the length of a row
  CsrView a;
  Index owned;
  Forest forest;

  CAIRN_KERNEL Total operator()(Index point) const {
    const Range entries = point < owned ? a.entries(point) : Range{0, 0};
    const bool has_neighbour = entries.size() > 0 && a.values[entries.first] != 0;
    forest.parents[point] = has_neighbour ? smaller(point, a.columns[entries.first]) : point;
    return {entries.size()};
  }
};

// Also marks the rows whose sums are not zero.
struct JoinNeighbours {
  using Widths = Lanes<1, 4, 32>;
  CsrView a;
  Index owned;
  Forest forest;
  Index* anchors;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    double sum = 0, magnitude = 0;
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      sum += value;
      magnitude += fabs(value);
      if (value != 0 && (column < row || column >= owned)) forest.join(row, column);
    });
    sum = lanes.sum(sum);
    magnitude = lanes.sum(magnitude);
    if (lanes.leader()) anchors[row] = sums_to_zero(sum, magnitude) ? 0 : 1;
  }
};

struct FindRoots {
  Forest forest;
  GlobalIndex first_row;
  Index owned;
  Index* roots;
  PartLabel* labels;

  CAIRN_KERNEL void operator()(Index point) const {
    roots[point] = forest.root(point);
    labels[point] = point < owned ? first_row + point + 1 : unnumbered_part;
  }
};

struct AnchorParts {
  const Index *roots, *anchors;
  PartLabel* labels;

  CAIRN_KERNEL void operator()(Index row) const {
    if (anchors[row] != 0) relaxed_store(labels + roots[row], anchored_part);
  }
};

struct TakeRootsLabel {
  const Index* roots;
  PartLabel* labels;

  CAIRN_KERNEL void operator()(Index row) const {
    if (roots[row] != row) labels[row] = labels[roots[row]];
  }
};

// For each ghost. The total counts the labels that fell.
struct LowerLabels {
  using Total = Count;
  const Index* ghosts_roots;
  const PartLabel* ghosts_labels;
  Index owned;
  PartLabel* labels;

  CAIRN_KERNEL Count operator()(Index ghost) const {
    if (ghosts_roots[ghost] >= owned) return 0;
    PartLabel* const label = labels + ghosts_roots[ghost];
    const PartLabel offered = ghosts_labels[ghost];
    const PartLabel first = relaxed_load(label);
    for (PartLabel seen = first; offered < seen;) seen = atomic_compare_swap(label, seen, offered);
    return offered < first ? 1 : 0;
  }
};

// For the rows and one more.
struct FlagFirstRows {
  const PartLabel* labels;
  GlobalIndex first_row;
  Index rows;
  Index* flags;

  CAIRN_KERNEL void operator()(Index row) const {
    flags[row] = row < rows && labels[row] == static_cast<PartLabel>(first_row + row) + 1 ? 1 : 0;
  }
};

// From the scanned flags.
struct NumberParts {
  const Index* before;
  GlobalIndex first_part;
  PartLabel* labels;

  CAIRN_KERNEL void operator()(Index row) const {
    labels[row] = before[row + 1] > before[row] ? first_part + before[row] : unnumbered_part;
  }
};

struct ListParts {
  const PartLabel* labels;
  Index count;
  Index *part_of, *members;
  std::uint64_t* keys;
  double* ones;

  CAIRN_KERNEL void operator()(Index row) const {
    keys[row] = part_of[row] = static_cast<Index>(smaller<PartLabel>(labels[row], count));
    members[row] = row;
    ones[row] = 1;
  }
};

struct FindPartStarts {
  const std::uint64_t* keys;
  Index rows;
  Index* starts;

  CAIRN_KERNEL void operator()(Index part) const {
    starts[part] = first_not_below(keys, {0, rows}, static_cast<std::uint64_t>(part));
  }
};

struct ShiftParts {
  const Index* part_of;
  Index count;
  const double *sizes, *sums;
  const double* wanted;  // null for zeros
  double* v;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index part = part_of[row];
    if (part < count) v[row] += ((wanted == nullptr ? 0 : wanted[part]) - sums[part]) / sizes[part];
  }
};

struct SquareMeans {
  using Total = double;
  const double *sizes, *sums;

  CAIRN_KERNEL double operator()(Index part) const { return sums[part] * sums[part] / sizes[part]; }
};

}  // namespace cairn
