// A caller's array whose type and place come with it.
#pragma once

#include "device/array.hpp"
#include "parcsr/assembly/typed_array_kernels.hpp"

namespace cairn {

enum class NumberType { int32, int64, float32, float64 };

struct TypedArray {
  const void* data = nullptr;
  NumberType type = NumberType::int32;
  Memory memory = Memory::host;
};

// The first `size` integers, where kernels can read them. Throws if the array is null or holds no integers.
class ReadableIntegers {
 public:
  ReadableIntegers() = default;
  ReadableIntegers(Context& context, const TypedArray& array, Count size, const char* name);

  Integers view() const { return {bytes_.data(), wide_}; }
  GlobalIndex read(Context& context, Count k) const;

 private:
  Array<char> bytes_;
  bool wide_ = false;
};

// Each throws if the array is null or holds no real numbers.
void copy_reals(Context& context, const TypedArray& from, const Array<double>& to, const char* name);
// In place if kernels can read them there as doubles, and then not to be written.
Array<double> readable_reals(Context& context, const TypedArray& array, Count size, const char* name);
void export_reals(Context& context, const Array<double>& from, void* to, NumberType type, Memory memory);

}  // namespace cairn
