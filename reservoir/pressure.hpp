// The pressure system W A P of a matrix with n unknowns a cell. P puts a number into each cell's pressure, and W sums
// each cell's equations with its weights. Every call is collective.
#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

struct CellLayout {
  int unknowns;
  int pressure;  // which of them
};

// The unknown whose equation is most like an elliptic one, or the first of those: every flux depends on it on both
// sides and not just upstream, and its couplings to other cells nearly cancel its diagonal.
int find_pressure(Context& context, const JoinedCsr& a, int unknowns);

// The weights that take a cell's other unknowns out of its own pressure equation: A_ii^T w_i is a multiple of e_p. Each
// cell's largest has the magnitude 1, which keeps the fluxes between two cells about alike in both their rows.
Array<double> quasi_impes_weights(Context& context, const Csr& a, CellLayout cells);

// A copy whose largest is near 1. Throws unless there is a finite weight for each row.
Array<double> checked_weights(Context& context, const ParCsr& a, const Array<double>& weights);

struct PressureSystem {
  ParCsr columns;  // A P
  ParCsr matrix;   // W A P
};
PressureSystem pressure_system(Context& context, const JoinedCsr& a, CellLayout cells, const Array<double>& weights);

}  // namespace cairn
