// One rank's sparse rows of dense blocks, all of one shape. A block is stored row by row. Rows and columns count
// blocks, unless they are called scalar.
#pragma once

#include "device/scan.hpp"
#include "sparse/csr.hpp"

namespace cairn {

template <class Real>
struct BlockView {
  const Index* offsets;
  Index* columns;
  Real* values;
  BlockShape shape;

  CAIRN_KERNEL Range entries(Index row) const { return {offsets[row], offsets[row + 1]}; }
  CAIRN_KERNEL Real* block(Index entry) const { return values + static_cast<Count>(entry) * shape.size(); }

  // The row that holds a scalar row.
  CAIRN_KERNEL Index row_of(Index scalar_row) const {
    return shape.height == 1 ? scalar_row : scalar_row / shape.height;
  }

  // The product with x of the scalar row `line` of some blocks.
  CAIRN_KERNEL Real dot(Range some, int line, const Real* x) const {
    if (shape.width == 1) return unrolled_dot<1>(some, line, x);
    if (shape.width == 2) return unrolled_dot<2>(some, line, x);
    if (shape.width == 3) return unrolled_dot<3>(some, line, x);
    Real sum = 0;
    for (const Index k : some) {
      const Real* const row = block(k) + line * shape.width;
      const Real* const part = x + columns[k] * shape.width;
      for (int j = 0; j < shape.width; ++j) sum += row[j] * part[j];
    }
    return sum;
  }

 private:
  // The loads of a batch go out together, before the first is needed.
  template <int width>
  CAIRN_KERNEL Real unrolled_dot(Range some, int line, const Real* x) const {
    constexpr int batch = CAIRN_GPU_COMPILER ? (width < 3 ? 4 : 3) : 1;
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index first = some.first; first < some.last; first += batch * some.stride) {
      Real products[batch] = {};
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Index k = first + b * some.stride < some.last ? first + b * some.stride : first;
        const Real* const row = block(k) + line * width;
        const Real* const part = x + columns[k] * width;
        CAIRN_UNROLL
        for (int j = 0; j < width; ++j) products[b] += row[j] * part[j];
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) sum += first + b * some.stride < some.last ? products[b] : 0;
    }
    return sum;
  }
};

template <class Real>
struct BlockCsrOf {
  Index rows = 0, width = 0;
  BlockShape shape;
  Array<Index> offsets, columns;
  Array<Real> values;

  // `lengths` has rows + 1 numbers, of which the last is ignored, and is turned into the offsets. Waits for their sum.
  // The entries are undefined.
  static BlockCsrOf with_lengths(Context& context, Index width, BlockShape shape, const Array<Index>& lengths) {
    const auto rows = static_cast<Index>(lengths.size() - 1);
    const Count blocks = scan_and_sum(context, lengths);
    return {rows, width, shape, lengths, {context, blocks}, {context, blocks * shape.size()}};
  }

  BlockView<Real> view() const { return {offsets, columns, values, shape}; }
  Index blocks() const { return static_cast<Index>(columns.size()); }
  double mean_length() const { return rows == 0 ? 0 : static_cast<double>(blocks()) / rows; }
  std::size_t bytes() const { return offsets.bytes() + columns.bytes() + values.bytes(); }
};

using BlockCsr = BlockCsrOf<double>;

enum class Diagonal { if_present, always };

// The blocks of the first `width` block columns that hold an entry of `matrix`, filled up with zeros. Its rows must be
// a multiple of the shape's height. Columns ascend within a row.
BlockCsr to_blocks(Context& context, const Csr& matrix, BlockShape shape, Index width,
                   Diagonal diagonal = Diagonal::if_present);

}  // namespace cairn
