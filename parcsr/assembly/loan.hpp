// A matrix on arrays that its caller lends, in the joined form. cairn/import.h says what they must hold. Each call is
// collective, and bad input on one rank is thrown on all.
#pragma once

#include "parcsr/assembly/assembly.hpp"

namespace cairn {

// The columns of `rows` count the owned ones, and then the `ghosts` of the column map.
ParCsr borrow_matrix(Context& context, const InputLayout& layout, const TypedCsr& rows, Count ghosts,
                     const TypedArray& column_map);
// A matrix that shares the pattern of `matrix`.
ParCsr borrow_values(Context& context, const ParCsr& matrix, const TypedArray& values);

}  // namespace cairn
