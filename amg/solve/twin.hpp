// A level's twin holds the very numbers of the level, rounded as they are, for vectors of doubles. A cycle over twins
// is therefore linear to the last digits, and reads matrices as compact as those of a cycle in floats. A transposed
// twin has matrices of its own, in doubles. Every call is collective.
#pragma once

#include "amg/solve/level.hpp"

namespace cairn {

template <class Real>
Level<double> twin_of(Context& context, const Level<Real>& level, bool transposed);

}  // namespace cairn
