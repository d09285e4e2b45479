// The host runs each band in its kernel's own form.
#pragma once

#include "parcsr/exchange/overlap_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::host {

template <class Kernel>
struct Form<OnBands<Kernel>> {
  static auto run(const OnBands<Kernel>& on, Range items, Lane lane) {
    return for_each_item<Kernel>({items.first / band_rows, divide_up(items.last, band_rows)}, [&](Index band) {
      const Range part{larger(items.first, band * band_rows), smaller(items.last, (band + 1) * band_rows)};
      const Index first = on.row_of(part.first);
      return Form<Kernel>::run(on.kernel, {first, first + part.size()}, lane);
    });
  }
};

}  // namespace cairn::host
#endif
