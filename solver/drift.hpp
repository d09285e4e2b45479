// How far a matrix's values have moved, judged by a sample of its rows.
#pragma once

#include "parcsr/par_csr.hpp"
#include "solver/drift_kernels.hpp"

namespace cairn {

// All are in octaves.
struct Drift {
  double scale = 0;       // the change of a row's magnitude, as a root mean square
  double unevenness = 0;  // the standard deviation of that change
  double dominance = 0;   // the mean change of a row's sum beside its magnitude
};

class RowSample {
 public:
  RowSample() = default;
  // It only launches a kernel.
  RowSample(Context& context, const ParCsr& matrix);

  // Collective. Both are of matrices with the same rows.
  Drift drift_since(Context& context, const RowSample& former) const;
  // Collective. Whether `matrix` has been given no values since the sample was taken.
  bool is_current(Context& context, const ParCsr& matrix) const;

 private:
  Array<RowPrint> prints_;
  Array<double>::Identity values_;
};

}  // namespace cairn
