// With s_ij the norm of a block of the scaled matrix, and m_i the largest s_ij of node i, two nodes are strongly
// connected if  s_ij >= threshold * min(m_i, m_j).
//
// The roots of the aggregates are a maximal set of nodes that are over two strong connections apart. Each node has a
// key, hashed from its global number. In each round, an undecided node becomes a root if no key within two steps is
// larger than its own, and drops out if there is a root within two steps.
#pragma once

#include "device/numbers.hpp"
#include "parcsr/filter_kernels.hpp"

namespace cairn {

struct FindStrongest {
  using Widths = Lanes<1, 4, 16>;
  CsrView graph;
  double* strongest;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    double largest = 0;
    for_each_entry(lanes, graph, node,
                   [&](Index other, double value) { largest = other == node ? largest : larger(largest, value); });
    largest = lanes.max(largest);
    if (lanes.leader()) strongest[node] = largest;
  }
};

// For the squares s_ij^2. It gives whole numbers, whose sums do not depend on the order of the columns, and makes each
// node's bond to itself outweigh all its others.
struct StrongBonds {
  static constexpr double grades = 16, own_bond = 0x1p40;
  const double* strongest;
  double squared_threshold;

  CAIRN_KERNEL bool keeps(Index node, Index other, double value) const {
    if (other == node) return true;
    return value > 0 && value >= squared_threshold * smaller(strongest[node], strongest[other]);
  }
  CAIRN_KERNEL double kept_value(Index node, Index other, double value) const {
    return other == node ? own_bond : 1 + rint(grades * sqrt(value / strongest[node]));
  }
};

struct RootKey {
  static constexpr GlobalIndex dropped = 0, root = INT64_MAX;
};

// A node without strong connections joins no aggregate.
struct DrawKeys {
  CsrView strong;
  GlobalIndex first_node;
  GlobalIndex* keys;

  CAIRN_KERNEL void operator()(Index node) const {
    const GlobalIndex name = first_node + node;
    const GlobalIndex key = (static_cast<GlobalIndex>(scramble(name) >> 10) << 40) + name + 1;
    keys[node] = strong.entries(node).size() > 1 ? key : RootKey::dropped;
  }
};

// The largest key within one step.
template <class Group>
CAIRN_KERNEL GlobalIndex largest_nearby(Group lanes, const CsrView& strong, Index node, const GlobalIndex* keys) {
  GlobalIndex largest = RootKey::dropped;
  for_each_entry(lanes, strong, node, [&](Index other, double /*bond*/) { largest = larger(largest, keys[other]); });
  return lanes.max(largest);
}

struct SpreadKeys {
  using Widths = FindStrongest::Widths;
  CsrView strong;
  const GlobalIndex* keys;
  GlobalIndex* nearby;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    if (nearby[node] == RootKey::root) return;
    const GlobalIndex largest = largest_nearby(lanes, strong, node, keys);
    if (lanes.leader()) nearby[node] = largest;
  }
};

// Counts the nodes that stay undecided.
struct DecideRoots {
  using Widths = FindStrongest::Widths;
  using Total = Count;
  CsrView strong;
  const GlobalIndex* nearby;
  GlobalIndex* keys;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index node) const {
    const GlobalIndex key = keys[node];
    if (key == RootKey::dropped || key == RootKey::root) return 0;
    const GlobalIndex largest = largest_nearby(lanes, strong, node, nearby);
    if (!lanes.leader()) return 0;
    if (largest != key && largest != RootKey::root) return 1;
    keys[node] = largest == key ? RootKey::root : RootKey::dropped;
    return 0;
  }
};

// For the nodes and one more.
struct FlagRoots {
  const GlobalIndex* keys;
  Index nodes;
  Index* flags;

  CAIRN_KERNEL void operator()(Index node) const { flags[node] = node < nodes && keys[node] == RootKey::root ? 1 : 0; }
};

struct ListAggregates {
  CsrView membership;
  Index* of_node;

  CAIRN_KERNEL void operator()(Index node) const {
    const Range entries = membership.entries(node);
    of_node[node] = entries.size() > 0 ? membership.columns[entries.first] : -1;
  }
};

}  // namespace cairn
