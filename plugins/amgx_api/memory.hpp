// A caller's arrays, which AMGX takes from the host or from a CUDA device without being told which.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plugins/amgx_api/errors.hpp"

namespace cairn::amgx {

bool has_cuda_device();

// For device memory it also waits for the default stream, on which programs that were written for AMGX fill it.
cairn_memory memory_of(const void* array);

void copy_bytes(void* to, const void* from, std::size_t bytes);

template <class Stored, class Value = Stored>
std::vector<Value> read_array(const void* array, std::int64_t size, const char* name) {
  std::vector<Stored> stored(size);
  if (size > 0) copy_bytes(stored.data(), &required(static_cast<const Stored*>(array), name), size * sizeof(Stored));
  if constexpr (std::is_same_v<Stored, Value>) {
    return stored;
  } else {
    return {stored.begin(), stored.end()};
  }
}

template <class Stored, class Value>
void write_array(const std::vector<Value>& values, void* array, const char* name) {
  const std::vector<Stored> stored(values.begin(), values.end());
  if (!stored.empty())
    copy_bytes(&required(static_cast<Stored*>(array), name), stored.data(), stored.size() * sizeof(Stored));
}

// The type of a mode's vectors or matrices.
struct Precision {
  bool single;

  cairn_type type() const { return single ? CAIRN_FLOAT : CAIRN_DOUBLE; }
  std::vector<double> read(const void* array, std::int64_t size, const char* name) const {
    return single ? read_array<float, double>(array, size, name) : read_array<double>(array, size, name);
  }
  void write(const std::vector<double>& values, void* array, const char* name) const {
    single ? write_array<float>(values, array, name) : write_array<double>(values, array, name);
  }
  // An array for the caller to free.
  void* give(const std::vector<double>& values) const;
};

template <class Stored, class Value>
Stored* give_array(const std::vector<Value>& values) {
  auto* const array = static_cast<Stored*>(std::calloc(values.size() + 1, sizeof(Stored)));
  if (array == nullptr) throw std::bad_alloc();
  for (std::size_t k = 0; k < values.size(); ++k) array[k] = static_cast<Stored>(values[k]);
  return array;
}

inline void* Precision::give(const std::vector<double>& values) const {
  if (single) return give_array<float>(values);
  return give_array<double>(values);
}

}  // namespace cairn::amgx
