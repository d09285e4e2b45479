// Runs a kernel on some bands of its rows.
#pragma once

#include "device/atomic.hpp"
#include "sparse/any_csr.hpp"

namespace cairn {

// A warp's lanes keep consecutive rows, and no slice of a sliced matrix is cut.
constexpr Index band_rows = 32;

template <class Kernel, class = void>
struct TotalOf {};
template <class Kernel>
struct TotalOf<Kernel, std::void_t<typename Kernel::Total>> {
  using Total = typename Kernel::Total;
};

// The bands ascend, so only the last can be short.
template <class Kernel>
struct OnBands : TotalOf<Kernel> {
  using Widths = typename Kernel::Widths;
  Kernel kernel;
  const Index* bands;

  CAIRN_KERNEL Index row_of(Index item) const { return bands[item / band_rows] * band_rows + item % band_rows; }

  template <class Group>
  CAIRN_KERNEL auto operator()(Group lanes, Index item) const {
    return kernel(lanes, row_of(item));
  }
};

struct FlagBandsWithGhosts {
  AnyCsrView matrix;
  Index first_ghost;
  Index* flags;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range entries = matrix.entries(row);
    if (entries.size() > 0 && matrix.columns[entries.last - 1] >= first_ghost)
      relaxed_store(flags + row / band_rows, 1);
  }
};

struct AddTwoTotals {
  const double* parts;
  double* total;

  CAIRN_KERNEL void operator()(Index /*only*/) const { *total = parts[0] + parts[1]; }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "parcsr/exchange/host/bands.hpp"
#endif
