// A square matrix as text with no banner: a row, a column and a value on each line.
#pragma once

#include "formats/contents.hpp"

namespace formats {

Sparse read_triplets(const std::string& path);

}  // namespace formats
