#pragma once

namespace cairn {

// What carries the halos and sums of an iteration. On AMD's cards, nccl stands for RCCL.
enum class Transport { automatic, mpi, nccl };

}  // namespace cairn
