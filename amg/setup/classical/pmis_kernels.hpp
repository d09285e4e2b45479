// PMIS coarsening. Each point has a weight: the number of rows that depend strongly on it, plus a hash of its global
// number. In each round, undecided points that outweigh all undecided neighbours become coarse, and those that depend
// on a coarse point become fine. The result depends on neither the partition nor the order of work.
//
// HMIS owes its regular grids to the serial pass of Ruge and Stueben, in which a fine dependant counts twice, so that
// each coarse point is laid next to the last ones. Here such fronts grow from many seeds at once: a point may win only
// if it has a fine dependant or is a seed, and seeds, which the hash picks, get more with each round.
#pragma once

#include "device/atomic.hpp"
#include "device/numbers.hpp"
#include "parcsr/column_numbering.hpp"

namespace cairn {

struct PmisState {
  // Above these, a weight.
  static constexpr Index fine = -1, coarse = 0;
  static constexpr int hash_bits = 22;

  Index* weights;
  // The latest round that a point lost; for a fine point, every round.
  Index* lost_in;

  CAIRN_KERNEL static Index hash(GlobalIndex point) { return static_cast<Index>(scramble(point) >> (32 - hash_bits)); }
  CAIRN_KERNEL static Index weight(Index dependants, GlobalIndex point) {
    return 1 + (smaller(dependants, 255) << hash_bits | hash(point));
  }

  CAIRN_KERNEL void make_fine(Index point) const {
    weights[point] = fine;
    relaxed_store(lost_in + point, INT32_MAX);
  }
};

// `weights` starts as the counts of dependants. A point with no dependants is fine.
struct WeighPoints {
  CsrView strong;
  GlobalIndex first_row;
  PmisState state;
  bool keeps_isolated;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index dependants = state.weights[row];
    const bool isolated = strong.entries(row).size() == 0;
    if (isolated ? !keeps_isolated : dependants == 0) return state.make_fine(row);
    state.weights[row] = isolated ? PmisState::coarse : PmisState::weight(dependants, first_row + row);
    state.lost_in[row] = 0;
  }
};

// Adds each point that has become fine to the counts of those it depends on, once.
struct CountFineDependants {
  CsrView strong;
  const Index* weights;
  Index *counted, *fine_dependants;

  CAIRN_KERNEL void operator()(Index row) const {
    if (weights[row] != PmisState::fine || counted[row] != 0) return;
    counted[row] = 1;
    for (const Index k : strong.entries(row)) atomic_add(fine_dependants + strong.columns[k], 1);
  }
};

struct FavourFronts {
  const Index *dependants, *fine_dependants;
  GlobalIndex first_row;
  Index seeds_below;  // a hash
  PmisState state;
  Index round;

  CAIRN_KERNEL void operator()(Index row) const {
    if (state.weights[row] <= PmisState::coarse) return;
    const bool runs = fine_dependants[row] > 0 || PmisState::hash(first_row + row) < seeds_below;
    state.weights[row] = runs ? PmisState::weight(dependants[row] + fine_dependants[row], first_row + row) : 1;
    if (!runs) state.lost_in[row] = round;
  }
};

// Strength need not be mutual, so each edge marks its loser, whichever end that is.
struct CompareNeighbours {
  using Widths = Lanes<1, 4, 16>;
  CsrView strong;
  ColumnNumbering numbering;
  PmisState state;
  Index round;

  CAIRN_KERNEL bool loses_tie(Index row, Index other) const { return numbering.global(other) < numbering.global(row); }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index weight = state.weights[row];
    if (weight <= PmisState::coarse) return;
    bool lost = false;
    for_each_neighbour(strong, lanes.share(strong.entries(row)), state.weights, [&](Index other, Index rival) {
      if (rival <= PmisState::coarse) return;
      if (rival > weight || (rival == weight && loses_tie(row, other))) {
        lost = true;
      } else {
        relaxed_store(state.lost_in + other, round);
      }
    });
    if (lost) relaxed_store(state.lost_in + row, round);
  }
};

struct DecidePoints {
  using Widths = CompareNeighbours::Widths;
  CsrView strong;
  PmisState state;
  Index round;
  Index* unfinished_round;  // unless it is null, it is set to the round if a point stays undecided

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index weight = state.weights[row];
    const bool won = state.lost_in[row] < round;
    if (weight <= PmisState::coarse) return;
    bool has_coarse = false;
    if (!won) {
      for_each_neighbour(strong, lanes.share(strong.entries(row)), state.lost_in,
                         [&](Index /*other*/, Index lost_in) { has_coarse = has_coarse || lost_in < round; });
    }
    has_coarse = lanes.any(has_coarse);
    if (!lanes.leader()) return;
    if (won) {
      state.weights[row] = PmisState::coarse;
    } else if (has_coarse) {
      state.make_fine(row);
    } else if (unfinished_round != nullptr) {
      relaxed_store(unfinished_round, round);
    }
  }
};

// For the points, of which none is undecided, and one more.
struct FlagCoarse {
  const Index* weights;
  Index points;
  Index* flags;

  CAIRN_KERNEL void operator()(Index point) const {
    flags[point] = point < points && weights[point] != PmisState::fine ? 1 : 0;
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "amg/setup/classical/host/pmis.hpp"
#endif
