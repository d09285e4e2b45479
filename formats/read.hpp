// Reads the whole of a file that another program wrote.
#pragma once

#include "formats/identify.hpp"

namespace formats {

// For any format but `native` and `petsc`, whose matrices the ranks read between them.
System read_system(const Source& source, Format format);

// For any format but `native`.
Dense read_vectors(const Source& source, Format format);

}  // namespace formats
