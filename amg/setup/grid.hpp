// One level's square matrix, with what every step of setup asks about it. Every call is collective.
#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "parcsr/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

struct Grid {
  JoinedCsr a;
  Halo halo;
  Array<double> diagonals, sums, magnitudes;

  Index rows() const { return a.local.rows; }
  RowFactsView facts() const { return {diagonals, sums, magnitudes}; }
};

// What the defaults are chosen from. It is the same on all ranks.
struct Character {
  bool symmetric = true;
  GlobalIndex rows = 0;
  // The mean part of a row's off-diagonal magnitude that has the diagonal's sign: 0 for an M-matrix.
  double agreeing_share = 0;
  double largest_diagonal = 0, smallest_diagonal = 0;
  // The largest sum of |a_ij| / |a_ii| in a row.
  double imbalance = 0;
  // The mean part of a row's magnitude by which its sum has the sign opposite to the diagonal's.
  double deficit = 0;
  bool mixed_signs = false;  // of the diagonal
  Leaks leaks = {};          // the survey leaves these at 0; see mean_leaks()
};

Grid make_grid(Context& context, const JoinedCsr& a);

// For the caller's matrix. Throws if a diagonal entry is zero or missing.
std::pair<Grid, Character> survey_grid(Context& context, const JoinedCsr& a);

Grid transposed(Context& context, const Grid& grid);

// How far rows and columns are from summing to zero. It costs a transpose.
Leaks mean_leaks(Context& context, const Grid& grid);

}  // namespace cairn
