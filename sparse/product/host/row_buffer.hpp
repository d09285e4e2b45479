// Where a thread keeps its rows until it has a run of them. Threads that claimed a place for each row would fight over
// the counter, and over the cache lines in which their rows meet.
#pragma once

#include <algorithm>

#include "device/host/shortlist.hpp"
#include "sparse/product/row_builder_kernels.hpp"

namespace cairn::host {

class RowBuffer {
 public:
  static std::size_t bytes(Index longest_row) { return capacity_for(longest_row) * (sizeof(double) + sizeof(Index)); }

  RowBuffer(unsigned char* memory, Index longest_row, const RowOutput& target)
      : target_(target),
        capacity_(capacity_for(longest_row)),
        values_(reinterpret_cast<double*>(memory)),
        columns_(reinterpret_cast<Index*>(values_ + capacity_)) {}
  RowBuffer(const RowBuffer&) = delete;
  RowBuffer& operator=(const RowBuffer&) = delete;
  ~RowBuffer() { flush(); }

  // To be used in the target's place.
  RowOutput output() {
    RowOutput output = target_;
    static_cast<AnyEntries&>(output.matrix) = {columns_, values_, target_.matrix.packed()};
    output.capacity = capacity_;
    output.claimed = &entries_;
    return output;
  }

  // To be called for each row that was stored.
  void note(Index row) {
    rows_.offer(row, true);
    if (entries_ >= run_entries) flush();
  }

 private:
  static constexpr Count run_entries = 2048;

  static Count capacity_for(Index longest_row) { return run_entries + in_whole_quads(longest_row); }

  void flush() {
    const Count start = atomic_add(target_.claimed, entries_);
    if (start + entries_ <= target_.capacity) {
      if (!target_.matrix.packed()) std::copy_n(columns_, entries_, target_.matrix.columns.first + start);
      std::copy_n(values_, entries_, target_.matrix.values.first + start);
      for (const Index row : rows_) {
        target_.matrix.starts[row] += static_cast<Index>(start);
        target_.matrix.ends[row] += static_cast<Index>(start);
      }
    }
    entries_ = 0;
    rows_.clear();
  }

  RowOutput target_;
  Count capacity_;
  double* values_;
  Index* columns_;
  Count entries_ = 0;
  Shortlist<Index, most_chunk_items> rows_;
};

}  // namespace cairn::host
