// The arrays of a .npz file, from numpy.savez or scipy.sparse.save_npz.
#pragma once

#include "formats/variables.hpp"

namespace formats {

// The names and bytes of a zip file's members.
using Members = std::map<std::string, std::string>;

// The arrays that make up a sparse matrix become the one variable "A".
Variables parse_npz(const std::string& path, Members members);

}  // namespace formats
