// Kernels on a GPU. A thread block takes a run of consecutive rows in each of its rounds.
#pragma once

#include "device/gpu/group.hpp"
#include "device/launch.hpp"

namespace cairn::CAIRN_VENDOR {

constexpr int block_threads = 256;
// Blocks that hold scratch are small, since one slow row keeps all of its block's scratch from the next.
constexpr int scratch_block_threads = 128;
// Room for the collectives' own shared memory.
constexpr std::size_t reserved_shared_bytes = 2048;
// Every block may use this much without asking.
constexpr std::size_t plain_shared_bytes = 48 * 1024 - reserved_shared_bytes;
constexpr std::size_t workspace_header_bytes = 256;
// Up to so many blocks merge their totals among themselves. That holds each block for a fence and an atomic, which for
// more of them costs more than a second launch.
constexpr int most_self_merging_blocks = 2048;
constexpr int most_blocks_with_totals = 32768, merging_threads = 1024;
constexpr std::size_t pooled_scratch_bytes = std::size_t{64} << 20;

struct Grid {
  Index count;
  int rounds;
  std::size_t scratch_stride;
  unsigned char* pooled_scratch;
  void* workspace;
  void* total;
};

// A kernel may be placed on the device while the one before it still runs. This waits for that one's end and its
// writes, and then lets the next be placed.
CAIRN_KERNEL void await_earlier_launches() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

// Each block's total, word by word.
CAIRN_KERNEL unsigned* block_totals(const Grid& grid) {
  return static_cast<unsigned*>(grid.workspace) + workspace_header_bytes / sizeof(unsigned);
}

template <class Total, class Block>
CAIRN_KERNEL void merge_block_totals(Block block, const Grid& grid, Index blocks) {
  const volatile unsigned* const parts = block_totals(grid);
  Total total{};
#pragma unroll 8
  for (const Index part : block.share({0, blocks})) {
    Words<Total> words;
    for (int k = 0; k < words.count; ++k) words.word[k] = parts[k * blocks + part];
    total = Merge{}(total, words.value());
  }
  total = block.sum(total);
  if (block.leader()) *static_cast<Total*>(grid.total) = total;
}

template <class Total>
__global__ void __launch_bounds__(merging_threads) merge_launch(const Grid grid, Index blocks) {
  await_earlier_launches();
  merge_block_totals<Total>(BlockGroup<merging_threads>(), grid, blocks);
}

// Leaves the block's total in the workspace. In a small grid, the last block to finish merges them all.
template <int threads, class Total>
CAIRN_KERNEL void post_total(Total total, const Grid& grid) {
  const BlockGroup<threads> block;
  const auto words = Words<Total>::of(block.sum_for_leader(total));
  if (block.leader()) {
    for (int k = 0; k < words.count; ++k) block_totals(grid)[k * gridDim.x + blockIdx.x] = words.word[k];
  }
  if (gridDim.x > most_self_merging_blocks) return;
  bool last = false;
  if (block.leader()) {
    __threadfence();
    last =
        atomicInc(static_cast<unsigned*>(grid.workspace), gridDim.x - 1) == gridDim.x - 1;  // wraps for the next launch
    __threadfence();
  }
  if (block.any(last)) merge_block_totals<Total>(block, grid, gridDim.x);
}

template <class Kernel, class Group>
CAIRN_KERNEL auto run_item(const Kernel& kernel, Group lanes, Index item) {
  if constexpr (has_scratch<Kernel>) lanes.sync();  // the previous round may still be reading it
  if constexpr (has_groups<Kernel>) {
    return kernel(lanes, item);
  } else {
    return kernel(item);
  }
}

template <class Kernel, int width>
constexpr int threads_of = width > whole_warp ? width : (has_scratch<Kernel> ? scratch_block_threads : block_threads);

// Without scratch a round is so short that a block's total would be a tenth of its time. So the blocks that the device
// runs at once take all rounds, and move through the rows side by side.
template <class Kernel>
constexpr bool stays_resident = has_total<Kernel> && !has_scratch<Kernel>;

// Where the scratch lies is a template parameter so that accesses to shared memory are compiled as such.
template <class Kernel, int width, bool pooled>
__global__ void __launch_bounds__((threads_of<Kernel, width>)) run_blocks(const Kernel kernel, const Grid grid) {
  using Group = GroupOf<width>;
  extern __shared__ uint4 shared_scratch[];
  await_earlier_launches();
  const unsigned groups = width > whole_warp ? 1 : blockDim.x / Group::size();
  const unsigned group = width > whole_warp ? 0 : threadIdx.x / Group::size();
  const Group lanes(pooled ? grid.pooled_scratch + (blockIdx.x * groups + group) * grid.scratch_stride
                           : reinterpret_cast<unsigned char*>(shared_scratch) +
                                 group * static_cast<unsigned>(grid.scratch_stride));
  constexpr bool in_rounds = has_total<Kernel> || pooled || (limits_threads_of_launch && width > 1);
  const unsigned rounds = in_rounds ? grid.rounds : 1;
  const unsigned first = blockIdx.x * (stays_resident<Kernel> ? 1 : rounds) * groups;
  const unsigned end = stays_resident<Kernel> ? grid.count : smaller<unsigned>(first + rounds * groups, grid.count);
  if constexpr (has_total<Kernel>) {
    typename Kernel::Total total{};
    for (unsigned item = first + group; item < end; item += (stays_resident<Kernel> ? gridDim.x : 1) * groups) {
      total = Merge{}(total, run_item(kernel, lanes, item));
    }
    post_total<threads_of<Kernel, width>>(total, grid);
  } else if constexpr (in_rounds) {
    for (unsigned item = first + group; item < end; item += groups) run_item(kernel, lanes, item);
  } else if (first + group < end) {
    run_item(kernel, lanes, first + group);
  }
}

// An odd number of 16-byte units, so that the groups of a warp start in different banks.
inline std::size_t scratch_stride(Shape shape) {
  return shape.scratch_bytes == 0 ? 0 : (divide_up<std::size_t>(shape.scratch_bytes, 16) | 1) * 16;
}

template <int width>
int lanes_in_group(const DeviceLimits& limits) {
  return width == whole_warp ? limits.warp_lanes : width;
}

template <int width>
bool fits_shared_memory(const DeviceLimits& limits, Shape shape) {
  const int groups = larger(1, limits.warp_lanes / lanes_in_group<width>(limits));
  return groups * scratch_stride(shape) + reserved_shared_bytes <= limits.scratch_bytes;
}

template <class... Arguments>
void start(LaunchingRuntime& runtime, void (*entry)(Arguments...), int blocks, int threads, std::size_t shared_bytes,
           Arguments... arguments) {
  std::array<void*, sizeof...(Arguments)> places{&arguments...};
  runtime.start({reinterpret_cast<const void*>(entry), blocks, threads, shared_bytes, places.data()});
}

template <int width, bool pooled, class Kernel>
void queue(Context& context, Index count, const Kernel& kernel, Shape shape, void* total) {
  const int lanes = lanes_in_group<width>(context.limits());
  const std::size_t stride = scratch_stride(shape);
  int threads = threads_of<Kernel, width>;
  while (threads > larger(lanes, context.limits().warp_lanes) && threads / lanes * stride > plain_shared_bytes / 2) {
    threads /= 2;
  }
  const int groups = threads / lanes;
  const std::size_t shared_bytes = pooled ? 0 : groups * stride;
  const auto entry = run_blocks<Kernel, width, pooled>;
  if (shared_bytes > plain_shared_bytes) {
    allow_shared_bytes(reinterpret_cast<const void*>(entry), context.limits().scratch_bytes - reserved_shared_bytes);
  }
  auto& runtime = static_cast<LaunchingRuntime&>(context.runtime());

  std::size_t most_blocks = limits_threads_of_launch ? UINT32_MAX / threads : INT32_MAX;
  if constexpr (has_total<Kernel>) {
    constexpr std::size_t room = Runtime::reduction_workspace_bytes - workspace_header_bytes;
    most_blocks = smaller<std::size_t>(most_blocks_with_totals, room / sizeof(Words<typename Kernel::Total>));
  }
  if constexpr (stays_resident<Kernel>) {
    const int resident = runtime.resident_blocks(reinterpret_cast<const void*>(entry), threads, shared_bytes);
    most_blocks = smaller<std::size_t>(most_blocks, resident);
  }
  if (pooled) most_blocks = smaller(most_blocks, divide_up(pooled_scratch_bytes, groups * stride));
  const int single_rounds = larger(1, divide_up(count, groups));
  const int rounds = static_cast<int>(divide_up<std::size_t>(single_rounds, most_blocks));
  const int blocks = divide_up(single_rounds, rounds);

  const Array<unsigned char> scratch(context, pooled ? static_cast<Count>(stride) * groups * blocks : 0);
  const Grid grid{count, rounds, stride, scratch, runtime.reduction_workspace(), total};
  start(runtime, entry, blocks, threads, shared_bytes, kernel, grid);
  if constexpr (has_total<Kernel>) {
    if (blocks > most_self_merging_blocks) {
      start(runtime, merge_launch<typename Kernel::Total>, 1, merging_threads, 0, grid, Index{blocks});
    }
  }
}

template <class Kernel, int width, int... wider>
void choose_width(Context& context, Index count, const Kernel& kernel, Shape shape, void* total,
                  Lanes<width, wider...> /*widths*/) {
  const bool fits = fits_shared_memory<width>(context.limits(), shape);
  if constexpr (sizeof...(wider) > 0) {
    if (shape.lanes > width || !fits) return choose_width(context, count, kernel, shape, total, Lanes<wider...>{});
  } else if constexpr (has_scratch<Kernel>) {
    if (!fits) return queue<width, true>(context, count, kernel, shape, total);
  }
  queue<width, false>(context, count, kernel, shape, total);
}

template <class Kernel>
void run(Context& context, Index count, const Kernel& kernel, Shape shape, void* total) {
  if constexpr (has_groups<Kernel>) {
    choose_width(context, count, kernel, shape, total, typename Kernel::Widths{});
  } else {
    queue<1, false>(context, count, kernel, shape, total);
  }
}

}  // namespace cairn::CAIRN_VENDOR
