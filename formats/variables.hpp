// Named arrays, as MATLAB and NumPy save them, and the choice among them.
#pragma once

#include <map>
#include <variant>

#include "formats/contents.hpp"

namespace formats {

// An array of numbers that Cairn cannot use is an error only once it is chosen.
struct Unusable {
  std::string reason;
};
constexpr const char* complex_values = "is complex; Cairn reads complex values from Matrix Market files only";

using Variable = std::variant<Sparse, Dense, Unusable>;
// A field of a struct is named as in "Problem.A".
using Variables = std::map<std::string, Variable>;

// The source's part, or SuiteSparse's Problem.A, or the only matrix; and the "b" or "rhs" beside it.
System choose_system(const Source& source, Variables variables);
// The source's part, or the only dense array.
Dense choose_vectors(const Source& source, Variables variables);

}  // namespace formats
