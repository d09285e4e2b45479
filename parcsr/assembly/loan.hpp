// A matrix on arrays that its caller lends, in the joined form. cairn/import.h says what they must hold.
#pragma once

#include "parcsr/assembly/assembly.hpp"

namespace cairn {

// Collective. The columns of `rows` count the owned ones, and then the `ghosts` of the column map.
ParCsr borrow_matrix(Context& context, const InputLayout& layout, const TypedCsr& rows, Count ghosts,
                     const TypedArray& column_map);
// Collective. A matrix that shares the pattern of `matrix`.
ParCsr borrow_values(Context& context, const ParCsr& matrix, const TypedArray& values);
// The same on this rank alone, for values in the joined order. It throws unless they are finite.
ParCsr with_joined_values(Context& context, const ParCsr& matrix, const Array<double>& values);

}  // namespace cairn
