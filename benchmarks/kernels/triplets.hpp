// A matrix's entries as a caller would hand them over.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "benchmarks/kernels/harness.hpp"
#include "problems/slice.hpp"
#include "sparse/triplets.hpp"

namespace cairn::kernels {

struct HostTriplets {
  std::vector<GlobalIndex> rows, columns;
  std::vector<double> values;

  Index count() const { return static_cast<Index>(rows.size()); }
  void push(GlobalIndex row, GlobalIndex column, double value) {
    rows.push_back(row);
    columns.push_back(column);
    values.push_back(value);
  }

  // Without any locality: each next triplet lies a golden section of the whole further on.
  HostTriplets shuffled() const {
    auto step = static_cast<Count>(0.618 * count());
    while (std::gcd(step, count()) != 1) ++step;
    HostTriplets result = *this;
#pragma omp parallel for
    for (Index k = 0; k < count(); ++k) {
      const Count from = k * step % count();
      result.rows[k] = rows[from];
      result.columns[k] = columns[from];
      result.values[k] = values[from];
    }
    return result;
  }
};

// Of a 3D stencil such as "lap7", on the largest cube with at most `rows` points, ascending by row and column.
inline HostTriplets stencil_triplets(const char* stencil, Index rows) {
  const suite::Problem problem = suite::parse_problem(concatenate(stencil, ':', static_cast<int>(std::cbrt(rows + 1))));
  const suite::Slice slice = suite::build_rows(problem, 0, problem.rows);
  const Count count = slice.offsets[problem.rows];
  HostTriplets triplets{std::vector<GlobalIndex>(count),
                        {slice.columns.get(), slice.columns.get() + count},
                        {slice.values.get(), slice.values.get() + count}};
  for (Count row = 0; row < problem.rows; ++row) {
    std::fill(triplets.rows.begin() + slice.offsets[row], triplets.rows.begin() + slice.offsets[row + 1], row);
  }
  return triplets;
}

struct DeviceTriplets {
  DeviceTriplets(Context& context, const HostTriplets& host)
      : rows(upload(context, host.rows)),
        columns(upload(context, host.columns)),
        values(upload(context, host.values)) {}

  TripletIndices indices() const { return {static_cast<Index>(rows.size()), rows, columns}; }
  double bytes() const { return static_cast<double>(rows.bytes() + columns.bytes() + values.bytes()); }

  Array<GlobalIndex> rows, columns;
  Array<double> values;
};

}  // namespace cairn::kernels
