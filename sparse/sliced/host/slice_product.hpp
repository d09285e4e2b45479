// The host's form of the kernels that multiply by a sliced matrix, which they name by `operands()`. The products of a
// whole slice are made with vector instructions, and the kernel is then handed each row's.
#pragma once

#include "sparse/sliced/sliced_view.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::host {

// The products of the 32 rows from `first`, with the bits that SlicedView::product gives.
void multiply_slice(const SlicedOperands<float, Couplings>& operands, Index first, float* products);
void multiply_slice(const SlicedOperands<float, Weights>& operands, Index first, float* products);
void multiply_slice(const SlicedOperands<double, Couplings>& operands, Index first, double* products);
void multiply_slice(const SlicedOperands<double, Weights>& operands, Index first, double* products);

template <class Kernel>
struct Form<Kernel, std::void_t<decltype(&Kernel::operands)>> {
  static auto run(const Kernel& kernel, Range rows, Lane lane) {
    const auto operands = kernel.operands();
    using Real = std::decay_t<decltype(*operands.x)>;
    const bool sliceable = rows.first % slice_slots == 0;
    Real products[most_chunk_items];
    Index row = rows.first;
    for (; sliceable && rows.last - row >= slice_slots; row += slice_slots) {
      multiply_slice(operands, row, products + (row - rows.first));
    }
    for (; row < rows.last; ++row) {
      products[row - rows.first] = operands.matrix.product(lane, row, operands.x, operands.centre(row));
    }
    return for_each_item<Kernel>(rows,
                                 [&](Index i) { return kernel(KnownProduct<Real>(products[i - rows.first]), i); });
  }
};

}  // namespace cairn::host
#endif
