// The matrix that a hierarchy is built for: the caller's, or a stand-in on which the methods hold.
#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"
#include "options/options.hpp"

namespace cairn {

struct Finest {
  Grid grid;
  MatrixProperties properties;
  // Where the properties say that rows are scaled, a residual takes these weights before the cycle does.
  Array<double> row_weights;
};

// Collective. It measures no more than what `options` leaves at auto depends on.
Finest study_finest(Context& context, const ParCsr& a, const Options& options, const Hints& hints);

}  // namespace cairn
