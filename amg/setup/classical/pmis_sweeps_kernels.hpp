// PMIS without rounds. In the rounds a point waits for all heavier neighbours, and holds up all lighter ones, so it
// ends up coarse exactly if it depends on no heavier coarse point. That rule needs only the point's own row, and gives
// the same splitting in whatever order the points come to know enough.
#pragma once

#include "amg/setup/classical/pmis_kernels.hpp"
#include "device/bits.hpp"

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
    if (SweptWeights::is_undecided(weight) && !decide(lanes, row, weight, weights)) note_unfinished(lanes);
  }

  // Collective. False if the point must wait.
  template <class Group, class Weight>
  CAIRN_KERNEL bool decide(Group lanes, Index row, Index weight, const Weight* others) const {
    bool has_coarse = false;
    bool waits = false;
    for_each_neighbour(strong, lanes.share(strong.entries(row)), others, [&](Index other, Index state) {
      const Index rival = SweptWeights::weight_of(state);
      const bool heavier = rival == weight ? numbering.global(other) < numbering.global(row) : rival > weight;
      waits |= heavier;
      has_coarse |= heavier && !SweptWeights::is_undecided(state);
    });
    has_coarse = lanes.any(has_coarse);
    waits = lanes.any(waits);
    if (waits && !has_coarse) return false;
    if (lanes.leader()) relaxed_store(weights + row, has_coarse ? PmisState::fine : SweptWeights::as_coarse(weight));
    return true;
  }

  template <class Group>
  CAIRN_KERNEL void note_unfinished(Group lanes) const {
    if (lanes.leader() && unfinished_turn != nullptr) relaxed_store(unfinished_turn, turn);
  }
};

// Several sweeps in one launch, in which a point waits for others that the device runs beside it. Nothing promises that
// it does, so the point gives up in the end. A group takes a run of points, which is quick where few are undecided.
struct AwaitPoints {
  using Widths = SweepPoints::Widths;
  static constexpr int longest_run = 4;
  SweepPoints sweep;
  Index rows;
  int run, most_tries;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const volatile Index* const past_the_cache = sweep.weights;
    const Index first = item * run;
    std::uint32_t undecided = 0;
    CAIRN_UNROLL
    for (int k = 0; k < longest_run; ++k) {
      const bool exists = k < run && k < rows - first;
      undecided |= (exists && SweptWeights::is_undecided(relaxed_load(sweep.weights + first + k)) ? 1U : 0U) << k;
    }
    CAIRN_NO_UNROLL
    for (int tries = 0; tries < most_tries && undecided != 0; ++tries) {
      CAIRN_NO_UNROLL
      for (std::uint32_t left = undecided; left != 0; left &= left - 1) {
        const int k = lowest_bit(left);
        if (sweep.decide(lanes, first + k, relaxed_load(sweep.weights + first + k), past_the_cache))
          undecided ^= 1U << k;
      }
    }
    if (undecided != 0) sweep.note_unfinished(lanes);
  }
};

}  // namespace cairn
