// DLPack arrays, and their columns as the library's vectors.
#pragma once

#include <nanobind/ndarray.h>

#include <functional>
#include <vector>

#include "api/python/calls.hpp"

namespace cairn::python {

namespace nb = nanobind;

using Indices = nb::ndarray<const int64_t, nb::ndim<1>, nb::c_contig>;
using Coordinates = nb::ndarray<const double, nb::ndim<2>, nb::c_contig>;
// One vector, or a vector in each column.
using Input = nb::ndarray<const double, nb::f_contig>;
using Output = nb::ndarray<double, nb::f_contig>;

template <class Array>
cairn_memory memory_of(const Array& array) {
  return array.device_type() == nb::device::cpu::value ? CAIRN_MEMORY_HOST : CAIRN_MEMORY_DEVICE;
}

inline bool overlap(const Input& one, const Input& other) {
  const auto starts_before_end_of = [](const Input& a, const Input& b) {
    return b.size() > 0 && std::less<>{}(a.data(), b.data() + b.size());
  };
  return starts_before_end_of(one, other) && starts_before_end_of(other, one);
}

// A vector for each column: the column itself or, if `staged`, room for a copy in the back end's memory. Loading and
// storing a vector's own column moves nothing.
class Vectors {
 public:
  template <class Array>
  Vectors(cairn_context* context, const Array& array, bool staged)
      : context_(context), rows_(static_cast<int64_t>(array.shape(0))) {
    const std::size_t columns = array.ndim() == 1 ? 1 : array.shape(1);
    auto* column = const_cast<double*>(array.data());  // the library only reads its inputs
    for (std::size_t k = 0; k < columns; ++k, column += rows_) {
      owners_.push_back(staged ? zeros() : create<cairn_vector>(cairn_vector_wrap, context, rows_, column));
      handles_.push_back(owners_.back().get());
    }
  }

  int count() const { return static_cast<int>(handles_.size()); }
  cairn_vector* const* all() const { return handles_.data(); }
  cairn_vector* only() const { return handles_.at(0); }

  void load(const Input& from) const {
    for (int k = 0; k < count(); ++k) {
      check(cairn_vector_set_values(handles_[k], from.data() + k * rows_, memory_of(from)));
    }
  }

  void store(const Output& to) const {
    for (int k = 0; k < count(); ++k) check(cairn_vector_get_values(handles_[k], to.data() + k * rows_, memory_of(to)));
  }

  void set_zero() const {
    const Owned<cairn_vector> zero = zeros();
    const double* values = get<double*>(cairn_vector_get_array, zero.get());
    for (cairn_vector* vector : handles_) check(cairn_vector_set_values(vector, values, CAIRN_MEMORY_DEVICE));
  }

 private:
  Owned<cairn_vector> zeros() const { return create<cairn_vector>(cairn_vector_create, context_, rows_); }

  cairn_context* context_;
  int64_t rows_;
  std::vector<Owned<cairn_vector>> owners_;
  std::vector<cairn_vector*> handles_;
};

}  // namespace cairn::python
