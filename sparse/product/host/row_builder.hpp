// The host's form of BuildRows, which gives each thread the cells for its tables and a buffer for its rows.
#pragma once

#include "sparse/product/host/row_table.hpp"
#include "sparse/product/row_builder_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "sparse/product/host/cells.hpp"
#include "sparse/product/host/row_buffer.hpp"

namespace cairn::host {

template <class Formula>
struct ThreadMemory<BuildRows<Formula>> {
  using Kernel = BuildRows<Formula>;

  // So long as all threads' cells are no more than about the entries of the rows, which fill a third of the slots.
  static bool is_direct(const Kernel& kernel, int threads) {
    return 4.0 * threads * kernel.width <= (1.0 * kernel.sizes.row + kernel.sizes.inner) * kernel.rows.count;
  }
  static Index slots(const Kernel& kernel) { return larger(kernel.sizes.row, kernel.sizes.inner); }

  static bool is_buffered(const Kernel& kernel, int threads) {
    return threads > 1 && kernel.output.stores() && kernel.output.rule.max_entries == 0;
  }

  // The cells follow the buffer.
  static std::size_t buffer_bytes(const Kernel& kernel, int threads) {
    return is_buffered(kernel, threads) ? RowBuffer::bytes(kernel.sizes.row) : 0;
  }
  static std::size_t bytes(const Kernel& kernel, int threads) {
    return buffer_bytes(kernel, threads) +
           (is_direct(kernel, threads) ? DirectCells::bytes(kernel.width) : HashedCells::bytes(slots(kernel)));
  }
};

template <class Formula>
struct Form<BuildRows<Formula>> {
  using Kernel = BuildRows<Formula>;
  using Memory = ThreadMemory<Kernel>;

  static RowCensus run(const Kernel& kernel, Range items, Lane lane) {
    unsigned char* const cells = lane.thread_memory() + Memory::buffer_bytes(kernel, lane.threads());
    if (Memory::is_direct(kernel, lane.threads())) {
      return build(kernel, items, LaneWith<DirectCells>{lane, {cells, kernel.width}});
    }
    return build(kernel, items, LaneWith<HashedCells>{lane, {cells, Memory::slots(kernel)}});
  }

 private:
  template <class Cells>
  static RowCensus build(const Kernel& kernel, Range items, LaneWith<Cells> lane) {
    items.last = smaller(items.last, kernel.rows.count);
    if (!Memory::is_buffered(kernel, lane.threads())) {
      return for_each_item<Kernel>(items, [&](Index item) { return kernel(lane, item); });
    }
    RowBuffer buffer(lane.thread_memory(), kernel.sizes.row, kernel.output);
    Kernel buffered = kernel;
    buffered.output = buffer.output();
    return for_each_item<Kernel>(items, [&](Index item) {
      const RowCensus census = buffered(lane, item);
      if (census.overflowed == 0) buffer.note(kernel.rows(item));
      return census;
    });
  }
};

}  // namespace cairn::host
#endif
