#include "sparse/truncation/truncation_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MarkByGroup<BarByThreshold>, MarkByGroup<BarByBisection>, MarkByThread<BarByInsertion<4>>,
                  MarkByThread<BarByInsertion<8>>, MarkByThread<BarByInsertion<16>>, CopyMarked>
    truncation_kernels;
}
