// Consecutive rows of a matrix in host memory.
#pragma once

#include <memory>
#include <vector>

#include "problems/problem.hpp"

namespace suite {

// Unlike a vector it starts unwritten, so the threads that fill it are the first to touch its pages.
template <class T>
using Buffer = std::unique_ptr<T[]>;  // NOLINT(modernize-avoid-c-arrays)

// CSR from 0, with global, ascending columns.
struct Slice {
  Slice(Index row_count, Index max_entries)
      : rows(row_count),
        offsets(new Index[row_count + 1]),
        columns(new Index[max_entries]),
        values(new double[max_entries]) {}

  Index rows;
  Buffer<Index> offsets, columns;
  Buffer<double> values;
};

Slice build_rows(const Problem& problem, Index first, Index count);
Buffer<double> build_right_hand_side(Index first, Index count);

struct SquaredNorms {
  double residual, right_hand_side;
};

// The slice's share of |b - A x|^2 and |b|^2, from its part of b and the whole of x. It shares no code with the solver.
SquaredNorms squared_norms(const Slice& slice, const double* b, const double* x);

}  // namespace suite
