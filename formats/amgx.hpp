// AMGX's Matrix Market. A comment such as "%%AMGX 3 3 diagonal rhs solution" gives the size of the blocks, and says
// what follows the entries: the diagonal blocks, b, and a first guess.
#pragma once

#include "formats/contents.hpp"

namespace formats {

// Whether the comments at the start of the file hold that line.
bool has_amgx_comment(const std::string& path);

// Also reads a plain Matrix Market file in coordinate format.
System read_amgx_system(const std::string& path);

}  // namespace formats
