// The host's forms of interpolation's kernels. Which points are coarse, and which entries strong, cannot be predicted.
#pragma once

#include "amg/setup/classical/interpolation_kernels.hpp"
#include "sparse/product/host/row_builder.hpp"

#if !CAIRN_GPU_COMPILER
#include <functional>

#include "device/host/shortlist.hpp"

namespace cairn::host {

template <>
struct Form<ListCoarseNeighbours> {
  static void run(const ListCoarseNeighbours& kernel, Range rows, Lane lane) {
    const auto has_neighbours = [&](Index row) {
      const bool fine = kernel.coarse_of[row] < 0;
      const bool has_entries = kernel.b.entries(row).size() > 0;
      return fine & has_entries;
    };
    for_each_passing(rows, std::not_fn(has_neighbours), [&](Index row) { kernel(lane, row); });
    for_each_passing(rows, has_neighbours, [&](Index row) { list(kernel, row); });
  }

  static void list(const ListCoarseNeighbours& kernel, Index row) {
    const AnyCsrView a = kernel.a, b = kernel.b;
    const double cutoff = kernel.cutoffs[row];
    Shortlist<Index, CountCoarseNeighbours::most> places;
    for (const Index k : a.entries(row)) {
      const bool strong = is_strong(a.values[k], cutoff), coarse = kernel.coarse_of[a.columns[k]] >= 0;
      places.offer(k, strong & coarse);
    }
    double sum = 0;
    for (const Index k : places) sum += a.values[k];
    const double inverse_sum = kernel.inverse_sums[row] = sum == 0 ? 0 : 1 / sum;
    Index end = b.starts[row];
    for (const Index k : places) b.set(end++, kernel.coarse_of[a.columns[k]], a.values[k] * inverse_sum);
  }
};

}  // namespace cairn::host
#endif
