#include "parcsr/assembly/typed_array.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"

namespace cairn {
namespace {

bool is_real(NumberType type) { return type == NumberType::float32 || type == NumberType::float64; }

void require_reals(const void* data, NumberType type, Count size, const char* name) {
  require_array(data, size, name);
  if (size > 0 && !is_real(type)) {
    throw Error(Status::invalid_input, "the array '", name, "' must hold floats or doubles, not integers");
  }
}

}  // namespace

ReadableIntegers::ReadableIntegers(Context& context, const TypedArray& array, Count size, const char* name)
    : wide_(array.type == NumberType::int64) {
  require_array(array.data, size, name);
  if (size > 0 && is_real(array.type)) {
    throw Error(Status::invalid_input, "the array '", name, "' must hold integers, not real numbers");
  }
  bytes_ = readable(context, static_cast<const char*>(array.data), size * (wide_ ? 8 : 4), array.memory);
}

GlobalIndex ReadableIntegers::read(Context& context, Count k) const {
  if (wide_) return read_back(context, reinterpret_cast<const std::int64_t*>(bytes_.data()) + k);
  return read_back(context, reinterpret_cast<const std::int32_t*>(bytes_.data()) + k);
}

void copy_reals(Context& context, const TypedArray& from, const Array<double>& to, const char* name) {
  require_reals(from.data, from.type, to.size(), name);
  if (from.type == NumberType::float64) {
    if (from.data != to.data()) copy_from_caller(context, static_cast<const double*>(from.data), from.memory, to);
    return;
  }
  const Array<float> floats = readable(context, static_cast<const float*>(from.data), to.size(), from.memory);
  launch(context, static_cast<Index>(to.size()), ConvertReals<double>{{floats.data(), false}, to});
}

Array<double> readable_reals(Context& context, const TypedArray& array, Count size, const char* name) {
  require_reals(array.data, array.type, size, name);
  if (array.type == NumberType::float64) {
    return readable(context, static_cast<const double*>(array.data), size, array.memory);
  }
  Array<double> doubles(context, size);
  copy_reals(context, array, doubles, name);
  return doubles;
}

void export_reals(Context& context, const Array<double>& from, void* to, NumberType type, Memory memory) {
  require_reals(to, type, from.size(), "values");
  if (type == NumberType::float64) {
    if (to != from.data()) copy_to_caller(context, from, static_cast<double*>(to), memory);
    return;
  }
  const Array<float> floats(context, from.size());
  launch(context, static_cast<Index>(from.size()), ConvertReals<float>{{from.data(), true}, floats});
  copy_to_caller(context, floats, static_cast<float*>(to), memory);
}

}  // namespace cairn
