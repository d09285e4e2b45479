// The host's form of a round of PMIS. The weights are random, so no comparison of them is a branch.
#pragma once

#include "amg/setup/classical/pmis_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/shortlist.hpp"

namespace cairn::host {

template <>
struct Form<CompareNeighbours> {
  static void run(const CompareNeighbours& kernel, Range rows, Lane /*lane*/) {
    const PmisState state = kernel.state;
    Index nowhere = 0;
    const auto mark_if = [&](bool lost, Index point) {
      Index* const targets[] = {&nowhere, state.lost_in + point};
      relaxed_store(targets[lost ? 1 : 0], kernel.round);
    };
    const auto undecided = [&](Index row) { return state.weights[row] > PmisState::coarse; };
    for_each_passing(rows, undecided, [&](Index row) {
      const Index weight = state.weights[row];
      bool lost = false;
      for (const Index k : kernel.strong.entries(row)) {
        const Index other = kernel.strong.columns[k];
        const Index rival = state.weights[other];
        const bool loses = __builtin_expect(rival == weight, 0) ? kernel.loses_tie(row, other) : rival > weight;
        lost |= loses;
        mark_if((rival > PmisState::coarse) != loses, other);
      }
      mark_if(lost, row);
    });
  }
};

}  // namespace cairn::host
#endif
