// Kernels that find a pressure system, and pass vectors to it and back.
#pragma once

#include "reservoir/pressure.hpp"
#include "sparse/dense/pivot_block.hpp"

namespace cairn {

// For each cell: the nonzeros of its rows in the other cells' candidate, times the share of its weighted equation's
// diagonal that those cancel. It is a whole number, so that the order of the sum does not matter.
struct ScoreAsPressure {
  using Total = Count;
  CsrView a;
  ColumnNumbering numbering;
  CellLayout candidate;
  const double* weights;

  CAIRN_KERNEL Count operator()(Index cell) const {
    const int n = candidate.unknowns;
    Count couplings = 0;
    double own = 0, others = 0;
    for (const Index row : Range{cell * n, (cell + 1) * n}) {
      for_each_entry(a, a.entries(row), [&](Index column, double value) {
        const auto unknown = column < numbering.owned ? column % n : static_cast<int>(numbering.global(column) % n);
        if (value == 0 || unknown != candidate.pressure) return;
        (column / n == cell ? own : others) += weights[row] * value;
        couplings += column / n == cell ? 0 : 1;
      });
    }
    const double share = own > 0 && others < 0 ? smaller(-others, own) / own : 0;
    return share > 0 ? couplings * static_cast<Count>(1000 * share) : 0;
  }
};

struct FindQuasiImpesWeights {
  using Widths = Lanes<1>;
  static constexpr bool uses_scratch = true;
  CsrView a;
  CellLayout cells;
  double* weights;

  static std::size_t scratch_bytes(int n) { return (n + 3) * sizeof(double) * n; }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index cell) const {
    const int n = cells.unknowns;
    auto* const values = reinterpret_cast<double*>(lanes.scratch());
    double* const sizes = values + n * n;
    const PivotBlock transposed{n, values, sizes, sizes + n, reinterpret_cast<Index*>(sizes + 2 * n)};
    const Index first = cell * n;
    for (int i = 0; i < n; ++i) {
      const Range entries = a.entries(first + i);
      Index k = first_not_below(a.columns, entries, first);
      for (int j = 0; j < n; ++j)
        transposed.at(j, i) = k < entries.last && a.columns[k] == first + j ? a.values[k++] : 0;
    }
    transposed.measure([](int /*row*/) { return 1.0; });
    transposed.factor();

    double* const w = weights + first;
    for (int i = 0; i < n; ++i) w[i] = i == cells.pressure ? 1 : 0;
    transposed.solve(w, 1);
    double largest = 0;
    for (int i = 0; i < n; ++i) largest = larger(largest, fabs(w[i]));
    for (int i = 0; i < n; ++i) w[i] /= largest;
  }
};

struct ScaleWeights {
  const double* given;
  double factor;
  double* weights;

  CAIRN_KERNEL void operator()(Index row) const { weights[row] = factor * given[row]; }
};

// For each cell. Writes P, and the pattern of W.
struct ListTransfers {
  CellLayout cells;
  CsrView p, w;

  CAIRN_KERNEL void operator()(Index cell) const {
    const Index first = cell * cells.unknowns;
    p.columns[cell] = cell;
    p.values[cell] = 1;
    w.starts[cell] = first;
    w.ends[cell] = first + cells.unknowns;
    for (const Index row : Range{first, first + cells.unknowns}) {
      p.starts[row] = cell;
      p.ends[row] = row == first + cells.pressure ? cell + 1 : cell;
      w.columns[row] = row;
    }
  }
};

// r_p = W r.
struct WeighResidual {
  int unknowns;
  const double *weights, *r;
  double* r_p;

  CAIRN_KERNEL void operator()(Index cell) const {
    double sum = 0;
    for (const Index row : Range{cell * unknowns, (cell + 1) * unknowns}) sum += weights[row] * r[row];
    r_p[cell] = sum;
  }
};

// z = P x_p, and `rest` turns from A z into r - A z.
struct TakePressures {
  CellLayout cells;
  const double *x_p, *r;
  double *rest, *z;

  CAIRN_KERNEL void operator()(Index row) const {
    rest[row] = r[row] - rest[row];
    z[row] = row % cells.unknowns == cells.pressure ? x_p[row / cells.unknowns] : 0;
  }
};

}  // namespace cairn
