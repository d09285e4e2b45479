#include "problems/slice.hpp"

#include <algorithm>
#include <cstddef>

namespace suite {
namespace {

// A row's place is known only once the rows before it exist. So threads build a batch of chunks aside, in buffers that
// every batch reuses, and then move them into place.
constexpr Index chunk_rows = 512;
constexpr Index batch_chunks = 256;

// Aligned so that threads do not share cache lines.
struct alignas(128) Chunk {
  Index first_row = 0, end_row = 0, first_entry = 0;
  Entries entries;
};

// Leaves in the slice the end of each row, counted from the chunk's start.
void build_chunk(const RowFunction& append_row, Index first, Chunk& chunk, Slice& slice) {
  Entries& entries = chunk.entries;
  entries.clear();
  for (Index row = chunk.first_row; row < chunk.end_row; ++row) {
    const auto before = static_cast<std::ptrdiff_t>(entries.size());
    append_row(first + row, entries);
    std::sort(entries.begin() + before, entries.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    slice.offsets[row + 1] = static_cast<Index>(entries.size());
  }
}

void place_chunk(const Chunk& chunk, Slice& slice) {
  for (Index row = chunk.first_row; row < chunk.end_row; ++row) slice.offsets[row + 1] += chunk.first_entry;
  Index k = chunk.first_entry;
  for (const auto& [column, value] : chunk.entries) {
    slice.columns[k] = column;
    slice.values[k++] = value;
  }
}

}  // namespace

Slice build_rows(const Problem& problem, Index first, Index count) {
  const RowFunction append_row = problem.define();
  Slice slice(count, count * problem.kind.max_row_entries);
  slice.offsets[0] = 0;
  std::vector<Chunk> chunks(std::min(batch_chunks, count / chunk_rows + 1));
  for (Chunk& chunk : chunks) chunk.entries.reserve(chunk_rows * problem.kind.max_row_entries);

  for (Index rows = 0, entries = 0; rows < count;) {
    for (Chunk& chunk : chunks) {
      chunk.first_row = rows;
      chunk.end_row = rows = std::min(count, rows + chunk_rows);
    }
#pragma omp parallel for schedule(dynamic)
    for (Chunk& chunk : chunks) build_chunk(append_row, first, chunk, slice);
    for (Chunk& chunk : chunks) {
      chunk.first_entry = entries;
      entries += static_cast<Index>(chunk.entries.size());
    }
#pragma omp parallel for
    for (const Chunk& chunk : chunks) place_chunk(chunk, slice);
  }
  return slice;
}

Buffer<double> build_right_hand_side(Index first, Index count) {
  Buffer<double> b(new double[count]);
#pragma omp parallel for
  for (Index i = 0; i < count; ++i) b[i] = right_hand_side(first + i);
  return b;
}

SquaredNorms squared_norms(const Slice& slice, const double* b, const double* x) {
  double rr = 0, bb = 0;
#pragma omp parallel for reduction(+ : rr, bb)
  for (Index i = 0; i < slice.rows; ++i) {
    double r = b[i];
    for (Index k = slice.offsets[i]; k < slice.offsets[i + 1]; ++k) r -= slice.values[k] * x[slice.columns[k]];
    rr += r * r;
    bb += b[i] * b[i];
  }
  return {rr, bb};
}

}  // namespace suite
