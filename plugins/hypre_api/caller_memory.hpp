// The arrays of a call, which lie on the host or on the device. `position` is the argument's.
#pragma once

#include <algorithm>
#include <vector>

#include "plugins/hypre_api/team.hpp"

namespace cairn::hypre_api {

// A caller's array where the host can read it.
template <class T>
class Readable {
 public:
  Readable(const Team& team, HYPRE_MemoryLocation location, const T* array, Count size, int position) : given_(array) {
    if (size == 0) return;
    argument(array, position);
    if (location != HYPRE_MEMORY_DEVICE) return;
    copy_.resize(size);
    team.copy(copy_.data(), array, size * sizeof(T));
  }

  T operator[](Count k) const { return copy_.empty() ? given_[k] : copy_[k]; }

 private:
  const T* given_;
  std::vector<T> copy_;
};

class CallerMemory {
 public:
  CallerMemory(const Team& team, HYPRE_MemoryLocation location) : team_(team), location_(location) {}

  template <class T>
  Readable<T> read(const T* array, Count size, int position) const {
    return {team_, location_, array, size, position};
  }

  // An array that may be null, and then has no element to read.
  template <class T>
  Readable<T> read_if_given(const T* array, Count size, int position) const {
    return read(array, array == nullptr ? 0 : size, position);
  }

  template <class T>
  void write(const std::vector<T>& values, T* array, int position) const {
    if (values.empty()) return;
    argument(array, position);
    if (location_ == HYPRE_MEMORY_DEVICE) return team_.copy(array, values.data(), values.size() * sizeof(T));
    std::copy(values.begin(), values.end(), array);
  }

 private:
  const Team& team_;
  HYPRE_MemoryLocation location_;
};

}  // namespace cairn::hypre_api
