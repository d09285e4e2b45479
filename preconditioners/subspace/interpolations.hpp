// The interpolations of lowest-order edge and face elements from nodal vector fields, whose components are interleaved.
// An edge's or a face's unknown is the mean of the field at its vertices, times its tangent or its normal. Both are
// scaled to a largest entry near 1. Every call is collective.
#pragma once

#include "amg/setup/hints.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// Throws unless each row of the gradient is the difference of two vertices. `vertices` are dealt as its columns are.
JoinedCsr edge_interpolation(Context& context, const JoinedCsr& gradient, const TallMatrix& vertices);

// Throws unless the curl of a gradient is zero. The vertices have three dimensions.
JoinedCsr face_interpolation(Context& context, const JoinedCsr& curl, const JoinedCsr& gradient,
                             const JoinedCsr& on_edges, const TallMatrix& vertices);

}  // namespace cairn
