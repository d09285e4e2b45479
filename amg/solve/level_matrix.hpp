// A level's matrices as the cycle reads them. Every call is collective.
#pragma once

#include "amg/setup/grid.hpp"
#include "amg/solve/cycle_kernels.hpp"
#include "parcsr/assembly/typed_array_kernels.hpp"
#include "parcsr/exchange/overlap.hpp"
#include "sparse/sliced/sliced.hpp"

namespace cairn {

// The sizes and the ghosts of a matrix, without its entries, or the pinned block in which the ghosts were sent ahead.
inline JoinedCsr outline_of(const JoinedCsr& matrix) {
  return {matrix.rows,
          matrix.columns,
          {matrix.local.rows, matrix.local.width, 0, {}, {}, {}, {}},
          matrix.column_map.slice(0, matrix.column_map.size())};
}

inline Array<double> widened(Context& /*context*/, const Array<double>& numbers) { return numbers; }
inline Array<double> widened(Context& context, const Array<float>& numbers) {
  Array<double> wide(context, numbers.size());
  launch(context, static_cast<Index>(wide.size()), ConvertReals<double>{{numbers.data(), false}, wide});
  return wide;
}

template <class Real>
struct LevelMatrix {
  JoinedCsr outline;
  OverlappedHalo halo;
  Sliced<Real, Couplings> couplings;
  Array<Real> row_sums, inverse_diagonal;

  // Sets all but the couplings and their halo.
  void set_rows(Context& context, const Grid& grid, double scale, bool l1) {
    outline = outline_of(grid.a);
    row_sums = inverse_diagonal = {};
    row_sums = Array<Real>(context, grid.rows());
    inverse_diagonal = Array<Real>(context, grid.rows());
    launch(context, grid.rows(), PrepareRows<Real>{grid.facts(), scale, l1, row_sums, inverse_diagonal});
  }

  Index rows() const { return outline.local.rows; }
  LevelMatrixView<Real> view() const { return {couplings.view(), row_sums}; }
};

// P or R.
template <class Real>
struct Transfer {
  JoinedCsr outline;
  OverlappedHalo halo;
  Sliced<Real, Weights> weights;

  Transfer() = default;
  Transfer(Context& context, const JoinedCsr& matrix, const Halo& of_columns, bool may_narrow)
      : outline(outline_of(matrix)) {
    halo = OverlappedHalo(context, of_columns, matrix.local, matrix.columns.local_size(), [&] {
      weights = {context, matrix.local, {may_narrow}};
    });
  }
};

}  // namespace cairn
