// Unless x86 code is compiled for the instruction, each fma() is a call of the C library. Both give the same bits.
#pragma once

#include "parcsr/operators/residual_kernels.hpp"

#if defined(__x86_64__) && !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::host {

template <int width>
struct Form<FormResiduals<width>> {
  using Kernel = FormResiduals<width>;

  static auto run(const Kernel& kernel, Range rows, Lane lane) {
    return __builtin_cpu_supports("fma") ? with_instruction(kernel, rows, lane) : anywhere(kernel, rows, lane);
  }

 private:
  static typename Kernel::Total anywhere(const Kernel& kernel, Range rows, Lane lane) {
    return for_each_item<Kernel>(rows, [&](Index row) { return kernel(lane, row); });
  }
  __attribute__((target("fma"), flatten)) static typename Kernel::Total with_instruction(const Kernel kernel,
                                                                                         Range rows, Lane lane) {
    return anywhere(kernel, rows, lane);
  }
};

}  // namespace cairn::host
#endif
