// The host lists strong columns without a branch: each is written, and a weak one is then written over.
#pragma once

#include "amg/setup/classical/strength_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::host {

template <>
struct Form<FindStrong> {
  static void run(const FindStrong& kernel, Range rows, Lane lane) {
    const AnyCsrView a = kernel.a;
    const CsrView strong = kernel.strong;
    for (const Index row : rows) {
      const Range entries = a.entries(row);
      const double cutoff = kernel.cutoff_of(lane, row, entries);
      Index end = entries.first;
      for (const Index k : entries) {
        strong.columns[end] = a.columns[k];
        end += is_strong(a.values[k], cutoff) ? 1 : 0;
      }
      kernel.cutoffs[row] = cutoff;
      strong.ends[row] = end;
      for (const Index k : Range{entries.first, end}) count_up(lane, kernel.dependants + strong.columns[k]);
    }
  }
};

}  // namespace cairn::host
#endif
