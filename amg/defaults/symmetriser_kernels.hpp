// Weights with w_i a_ij = w_j a_ji, where a matrix has them. They are products of the ratios a_ij / a_ji along a
// spanning forest of the links, which are the couplings that go both ways with one sign. Each point knows its tree's
// root, and its weight over the root's. In each round a tree hangs itself under the lowest root that it has a link to.
#pragma once

#include "amg/setup/pattern_kernels.hpp"
#include "device/numbers.hpp"

namespace cairn {

struct Links {
  // The ratio of smaller entries may be the rounding of their assembly.
  static constexpr double least_share = 1e-6;
  CsrView a;
  const double* sizes;  // each row's magnitude, or 0 if it is inert; the ghosts' too
  CsrView backs = a;    // in which to look up a_ji; where ghosts count, it has their rows too

  // w_column / w_row for the row's entry at `place`, or 0 if that is no link.
  CAIRN_KERNEL double ratio(Index row, Index place) const {
    const Index column = a.columns[place];
    const Index back = column == row || sizes[row] == 0 || sizes[column] == 0 ? -1 : place_in_row(backs, column, row);
    if (back < 0 || backs.values[back] == 0) return 0;
    const bool counts =
        fabs(a.values[place]) > least_share * sizes[row] || fabs(backs.values[back]) > least_share * sizes[column];
    return counts ? larger(0.0, a.values[place] / backs.values[back]) : 0;
  }
};

struct Loops {
  Count closed = 0, open = 0;
  Count steep = 0;  // whose first link has a ratio other than 1

  CAIRN_ANYWHERE void merge(const Loops& other) {
    closed += other.closed;
    open += other.open;
    steep += other.steep;
  }
};

// From one row in each run of `stride`, looks for a loop of three or four links among the owned points. If there are
// weights, its ratios multiply to 1. The lanes share the ways by which the loop could close.
struct FollowLoops {
  using Widths = Lanes<32>;
  using Total = Loops;
  static constexpr Index most_tries = 8, most_ways = 32;
  Links links;
  Index owned, stride;

  template <class Group>
  CAIRN_KERNEL Loops operator()(Group lanes, Index sample) const {
    const Index start = sample * stride + scale_down(scramble(sample), stride);
    const Range entries = links.a.entries(start);
    const auto any_of = [](Range run, Index key) { return run.first + scale_down(scramble(key), run.size()); };
    if (entries.size() < 2) return {};
    for (Index attempt = 0; attempt < most_tries; ++attempt) {
      const Index key = 2 * (sample * most_tries + attempt);
      const Index out = any_of(entries, key), back = any_of(entries, key + 1);
      const double first = ratio(start, out), last = ratio(start, back);
      if (out == back || first == 0 || last == 0) continue;
      const double between = ratio_by_way_of_another(lanes, start, links.a.columns[out], links.a.columns[back]);
      if (between == 0) continue;
      const bool closed = fabs(first * between / last - 1) < 1e-6;
      return lanes.leader() ? Loops{closed ? 1 : 0, closed ? 0 : 1, fabs(first - 1) > 1e-6 ? 1 : 0} : Loops{};
    }
    return {};
  }

 private:
  CAIRN_KERNEL double ratio(Index row, Index place) const {
    return place >= 0 && links.a.columns[place] < owned ? links.ratio(row, place) : 0;
  }

  // Directly, or through the first common neighbour that is not `start`.
  template <class Group>
  CAIRN_KERNEL double ratio_by_way_of_another(Group lanes, Index start, Index from, Index to) const {
    const double direct = ratio(from, place_in_row(links.a, from, to));
    if (direct != 0) return direct;
    const Range entries = links.a.entries(from);
    Index way = INT32_MAX;
    double found = 0;
    for (const Index k : lanes.share({entries.first, smaller(entries.last, entries.first + most_ways)})) {
      const Index middle = links.a.columns[k];
      if (middle == start || middle >= owned) continue;
      found = ratio(from, k) * ratio(middle, place_in_row(links.a, middle, to));
      if (found == 0) continue;
      way = k;
      break;
    }
    return lanes.max(way == lanes.min(way) ? found : 0);
  }
};

// A root in the upper half and a row in the lower, so that the least is the same in any order of work.
using Offer = unsigned long long;  // NOLINT(google-runtime-int)
constexpr Offer no_offer = ~Offer{0};

CAIRN_KERNEL void make_offer(Offer* best, Offer offer) {
  for (Offer seen = relaxed_load(best); offer < seen;) seen = atomic_compare_swap(best, seen, offer);
}

struct Branch {
  Index root;
  double weight;  // over the root's
};

struct PlantBranches {
  Branch* branches;
  Offer* offers;

  CAIRN_KERNEL void operator()(Index point) const {
    branches[point] = {point, 1};
    offers[point] = no_offer;
  }
};

// The total counts the rows that made an offer.
struct OfferLinks {
  using Total = Count;
  Links links;
  Index owned;
  const Branch* branches;
  Offer* offers;

  CAIRN_KERNEL Count operator()(Index row) const {
    Index lowest = branches[row].root;
    for (const Index k : links.a.entries(row)) {
      const Index column = links.a.columns[k];
      if (column < owned && branches[column].root < lowest && links.ratio(row, k) != 0) lowest = branches[column].root;
    }
    if (lowest == branches[row].root) return 0;
    make_offer(offers + branches[row].root, static_cast<Offer>(lowest) << 32 | static_cast<Offer>(row));
    return 1;
  }
};

struct TakeOffers {
  Links links;
  Index owned;
  const Branch* branches;
  Offer* offers;
  Branch* next;

  CAIRN_KERNEL void operator()(Index point) const {
    next[point] = branches[point];
    if (offers[point] == no_offer) return;
    const auto root = static_cast<Index>(offers[point] >> 32), row = static_cast<Index>(offers[point] & UINT32_MAX);
    offers[point] = no_offer;
    for (const Index k : links.a.entries(row)) {
      const Index column = links.a.columns[k];
      const double ratio = column < owned && branches[column].root == root ? links.ratio(row, k) : 0;
      if (ratio == 0) continue;
      next[point] = {root, branches[column].weight / ratio / branches[row].weight};
      return;
    }
  }
};

// Takes each point some steps towards its root, and counts those that are not there yet.
struct ShortenBranches {
  using Total = Count;
  static constexpr int steps = 16;
  const Branch* branches;
  Branch* next;

  CAIRN_KERNEL Count operator()(Index point) const {
    Branch own = branches[point];
    int step = 0;
    for (; step < steps && branches[own.root].root != own.root; ++step) {
      own = {branches[own.root].root, own.weight * branches[own.root].weight};
    }
    next[point] = own;
    return step == steps ? 1 : 0;
  }
};

// Between ranks, a tree takes the label and the scale of a neighbour whose label is lower.
struct TreesOfRanks {
  const Branch* branches;
  GlobalIndex* labels;  // with the ghosts'
  double* weights;      // the same
};

struct LabelTrees {
  TreesOfRanks trees;
  GlobalIndex first_row;
  const double* sizes;  // 0 for an inert row
  double typical_size;

  // No link relates one connected part to another, so each root's row is brought to one size.
  CAIRN_KERNEL void operator()(Index row) const {
    const auto [root, weight] = trees.branches[row];
    trees.labels[row] = first_row + root;
    trees.weights[row] = sizes[root] == 0 ? 0 : weight * (typical_size / sizes[root]);
  }
};

// The place of a row's link to the ghost with the lowest label, if that is below its own, or -1.
CAIRN_KERNEL Index link_to_lower_label(const Links& links, const TreesOfRanks& trees, Index owned, Index row) {
  Index best = -1;
  GlobalIndex lowest = trees.labels[row];
  for (const Index k : links.a.entries(row)) {
    const Index column = links.a.columns[k];
    if (column < owned || trees.labels[column] >= lowest || links.ratio(row, k) == 0) continue;
    best = k;
    lowest = trees.labels[column];
  }
  return best;
}

struct OfferGhostLinks {
  using Total = Count;
  Links links;
  TreesOfRanks trees;
  Index owned;
  Offer* offers;

  CAIRN_KERNEL Count operator()(Index row) const {
    if (link_to_lower_label(links, trees, owned, row) < 0) return 0;
    make_offer(offers + trees.branches[row].root, row);
    return 1;
  }
};

// `next` gets the owned points' new labels and weights.
struct TakeGhostOffers {
  Links links;
  TreesOfRanks trees, next;
  Index owned;
  const Offer* offers;

  CAIRN_KERNEL void operator()(Index point) const {
    next.labels[point] = trees.labels[point];
    next.weights[point] = trees.weights[point];
    const Offer offer = offers[trees.branches[point].root];
    if (offer == no_offer) return;
    const auto row = static_cast<Index>(offer);
    const Index place = link_to_lower_label(links, trees, owned, row), ghost = links.a.columns[place];
    next.labels[point] = trees.labels[ghost];
    next.weights[point] *= trees.weights[ghost] / links.ratio(row, place) / trees.weights[row];
  }
};

}  // namespace cairn
