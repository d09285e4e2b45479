// PMIS without rounds. In the rounds a point waits for all heavier neighbours, and holds up all lighter ones, so it
// ends up coarse exactly if it depends on no heavier coarse point. That rule needs only the point's own row, and gives
// the same splitting in whatever order the points come to know enough.
#pragma once

#include "amg/setup/classical/pmis_kernels.hpp"

namespace cairn {

// A point that turns coarse keeps its weight, as the complement. One that was coarse from the start outweighs all.
struct SweptWeights {
  CAIRN_KERNEL static Index as_coarse(Index weight) { return ~weight; }
  CAIRN_KERNEL static bool is_undecided(Index state) { return state > PmisState::coarse; }
  // 0 for a fine point.
  CAIRN_KERNEL static Index weight_of(Index state) {
    return state == PmisState::coarse ? INT32_MAX : larger(state, ~state);
  }
};

// Follows CompareNeighbours for the first round.
struct KeepFirstWinners {
  PmisState state;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index weight = state.weights[row];
    if (SweptWeights::is_undecided(weight) && state.lost_in[row] == 0)
      state.weights[row] = SweptWeights::as_coarse(weight);
  }
};

struct SweepPoints {
  using Widths = CompareNeighbours::Widths;
  CsrView strong;
  ColumnNumbering numbering;
  Index* weights;
  Index turn;
  Index* unfinished_turn;  // unless it is null, it is set to the turn if a point stays undecided

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index weight = relaxed_load(weights + row);
    if (!SweptWeights::is_undecided(weight)) return;
    bool has_coarse = false;
    bool waits = false;
    for_each_neighbour(strong, lanes.share(strong.entries(row)), weights, [&](Index other, Index state) {
      const Index rival = SweptWeights::weight_of(state);
      const bool heavier = rival == weight ? numbering.global(other) < numbering.global(row) : rival > weight;
      waits |= heavier;
      has_coarse |= heavier && !SweptWeights::is_undecided(state);
    });
    has_coarse = lanes.any(has_coarse);
    waits = lanes.any(waits);
    if (!lanes.leader()) return;
    if (has_coarse || !waits) {
      relaxed_store(weights + row, has_coarse ? PmisState::fine : SweptWeights::as_coarse(weight));
    } else if (unfinished_turn != nullptr) {
      relaxed_store(unfinished_turn, turn);
    }
  }
};

}  // namespace cairn
