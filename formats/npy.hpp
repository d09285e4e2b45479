// NumPy's .npy format: a Python dictionary as text, and then one array's bytes.
#pragma once

#include <string_view>

#include "formats/variables.hpp"

namespace formats {

struct NpyArray {
  std::vector<Index> shape;
  std::vector<double> values;  // the last index runs fastest
  std::string text;            // of an array of strings
  std::string fault;           // why it has no values
};

constexpr std::string_view npy_magic = "\x93NUMPY";

// `what` names the array in errors.
NpyArray parse_npy(std::string_view bytes, const std::string& what);

// An array of one dimension is a column.
Variable as_variable(const NpyArray& array);

}  // namespace formats
