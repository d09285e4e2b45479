// Arrays that a caller owns, in host memory or in the back end's.
#pragma once

#include "device/array.hpp"
#include "device/pointers.hpp"
#include "utilities/error.hpp"

namespace cairn {

// An array without elements may be null.
inline void require_array(const void* array, Count size, const char* name) {
  if (array == nullptr && size > 0) {
    throw Error(Status::invalid_input, "the array '", name, "' is null, but must hold ", size, " numbers");
  }
}

// `what` names the things counted, such as "rows".
inline Index checked_size(Count size, const char* what) {
  if (size < 0) throw Error(Status::invalid_input, "the number of ", what, " is negative: ", size);
  return checked_index(size, what);
}

inline void require_base(int base) {
  if (base != 0 && base != 1) throw Error(Status::invalid_input, "the index base must be 0 or 1, not ", base);
}

template <class T>
void copy_from_caller(Context& context, const T* from, Memory memory, const Array<T>& to) {
  if (memory == Memory::device) {
    copy(context, from, to.size(), to.data());
  } else if (!to.empty()) {
    context.runtime().upload(to.data(), from, to.bytes());
  }
}

template <class T>
void copy_to_caller(Context& context, const Array<T>& from, T* to, Memory memory) {
  if (memory == Memory::device) {
    copy(context, from.data(), from.size(), to);
  } else if (!from.empty()) {
    context.runtime().download(to, from.data(), from.bytes());
  }
}

// The array where kernels can read it: in place if they reach it there. Writes reach the caller only in that case.
template <class T>
Array<T> readable(Context& context, const T* array, Count size, Memory memory) {
  if (memory == Memory::host && context.backend() != Backend::host) return upload(context, array, size);
  if (size > 0) require_within_reach(context, array);
  return Array<T>::borrow(const_cast<T*>(array), size);
}

}  // namespace cairn
