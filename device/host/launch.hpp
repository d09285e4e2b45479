// Kernels on the host: OpenMP threads take chunks of rows, one lane a row. Totals are merged by chunk, so they do not
// depend on the number of threads.
#pragma once

#include <omp.h>

#include <numeric>
#include <vector>

#include "device/host/form.hpp"

namespace cairn::host {

constexpr Backend this_backend = Backend::host;

// The kernel comes by value so that the compiler knows that its stores cannot change it.
template <class Kernel>
__attribute__((flatten, noinline)) auto run_chunk(const Kernel kernel, Range items, Lane lane) {
  return Form<Kernel>::run(kernel, items, lane);
}

inline Count in_whole_cache_lines(std::size_t bytes) { return divide_up<Count>(static_cast<Count>(bytes), 128) * 128; }

template <class Kernel, class Work>
void for_each_chunk(Context& context, const Kernel& kernel, Index count, Index chunk_size, Shape shape,
                    const Work& work) {
  const Index chunks = divide_up(count, chunk_size);
  const int threads = chunks > 1 ? omp_get_max_threads() : 1;
  const Count stride = in_whole_cache_lines(shape.scratch_bytes);
  const Array<unsigned char> scratch(context, stride * threads);
  const Count memory_stride = in_whole_cache_lines(ThreadMemory<Kernel>::bytes(kernel, threads));
  const Array<unsigned char> thread_memory = zeros<unsigned char>(context, memory_stride * threads);
  const auto run_numbered = [&](Index chunk, int thread) {
    const Index first = chunk * chunk_size;
    work(chunk, Range{first, first + smaller(chunk_size, count - first)},
         Lane(scratch.data() + stride * thread, thread_memory.data() + memory_stride * thread, threads));
  };
  if (threads == 1) {
    for (Index chunk = 0; chunk < chunks; ++chunk) run_numbered(chunk, 0);
  } else if constexpr (has_scratch<Kernel>) {
#pragma omp parallel for schedule(dynamic, 4)
    for (Index chunk = 0; chunk < chunks; ++chunk) run_numbered(chunk, omp_get_thread_num());
  } else {
#pragma omp parallel for schedule(static)
    for (Index chunk = 0; chunk < chunks; ++chunk) run_numbered(chunk, omp_get_thread_num());
  }
}

template <class Kernel>
void run(Context& context, Index count, const Kernel& kernel, Shape shape, [[maybe_unused]] void* total) {
  // The lanes that a GPU would use are a measure of the work in a row.
  const Index chunk_size = larger(1, most_chunk_items / (has_scratch<Kernel> ? 2 : 1) / shape.lanes);
  if constexpr (has_total<Kernel>) {
    using Total = typename Kernel::Total;
    std::vector<Total> parts(divide_up(count, chunk_size));
    for_each_chunk(context, kernel, count, chunk_size, shape,
                   [&](Index chunk, Range items, Lane lane) { parts[chunk] = run_chunk(kernel, items, lane); });
    *static_cast<Total*>(total) = std::accumulate(parts.begin(), parts.end(), Total{}, Merge{});
  } else {
    for_each_chunk(context, kernel, count, chunk_size, shape,
                   [&](Index /*chunk*/, Range items, Lane lane) { run_chunk(kernel, items, lane); });
  }
}

}  // namespace cairn::host
