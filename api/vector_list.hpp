#pragma once

#include "api/handles.hpp"

namespace cairn {

// The arrays of `count` vectors. Throws unless they are of the handle's context, and all of one size.
inline std::vector<Array<double>> vector_list(const Handle& handle, int count, cairn_vector* const* vectors,
                                              const char* name) {
  if (count < 0) throw Error(Status::invalid_input, "the number of vectors is negative: ", count);
  std::vector<Array<double>> arrays;
  for (int k = 0; k < count; ++k) {
    const std::string element = concatenate(name, "[", k, "]");
    require_sibling(handle, require(vectors, name)[k], element.c_str());
    arrays.push_back(vectors[k]->values);
    if (arrays[k].size() != arrays[0].size()) {
      throw Error(Status::invalid_input, element, " has ", arrays[k].size(), " local entries, but ", name, "[0] has ",
                  arrays[0].size());
    }
  }
  return arrays;
}

}  // namespace cairn
