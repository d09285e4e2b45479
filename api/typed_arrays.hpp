// A caller's triplets and vectors, for the matrices of one rank whose values come in several types.
#pragma once

#include <functional>
#include <variant>

#include "api/handles.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "sparse/rows/listing.hpp"
#include "sparse/triplets.hpp"

namespace cairn {

// Reads and writes the arrays of one call, which all lie in one kind of memory.
class CallerArrays {
 public:
  CallerArrays(Context& context, cairn_memory memory) : context_(context), memory_(checked_memory(memory)) {}

  // Where kernels can read it, as long as this object lasts.
  template <class T>
  const T* input(const void* array, Count size, const char* name) {
    require_array(array, size, name);
    return keep(readable(context_, static_cast<const T*>(array), size, memory_));
  }

  // Where kernels can write it. With `reads`, they find the caller's numbers there.
  template <class T>
  T* output(void* array, Count size, const char* name, bool reads = false) {
    require_array(array, size, name);
    T* const callers = static_cast<T*>(array);
    if (memory_ == Memory::device || context_.backend() == Backend::host) {
      return readable(context_, callers, size, memory_);
    }
    const Array<T> staged = reads ? upload(context_, callers, size) : Array<T>(context_, size);
    downloads_.emplace_back([this, staged, callers] { copy_to_caller(context_, staged, callers, memory_); });
    return staged;
  }

  TripletIndices indices(Count count, const GlobalIndex* rows, const GlobalIndex* columns, int base) {
    require_base(base);
    return {checked_size(count, "entries"), input<GlobalIndex>(rows, count, "rows"),
            input<GlobalIndex>(columns, count, "columns"), base};
  }

  // With neither offsets nor rows.
  template <class Value>
  Listing<GlobalIndex, Value> listing(Index nonzeros, GlobalIndex* columns, void* values, int base) {
    require_base(base);
    return {nullptr, nullptr, output<GlobalIndex>(columns, nonzeros, "columns"),
            output<Value>(values, nonzeros, "values"), base};
  }

  // For y = A x, where A is of this size.
  template <class T>
  std::pair<const T*, T*> operands(Index rows, Index columns, const void* x, void* y, bool reads_y = false) {
    const auto* const from = static_cast<const T*>(x);
    const auto* const to = static_cast<const T*>(y);
    const std::pair<const T*, T*> both{input<T>(x, columns, "x"), output<T>(y, rows, "y", reads_y)};
    if (rows > 0 && columns > 0 && std::less<>{}(from, to + rows) && std::less<>{}(to, from + columns)) {
      throw Error(Status::invalid_input, "the vectors x and y overlap");
    }
    return both;
  }

  // On return the outputs are filled, and the inputs are free again.
  void finish() const {
    for (const auto& fetch : downloads_) fetch();
    finish_with(context_, memory_);
  }

 private:
  template <class T>
  const T* keep(const Array<T>& array) {
    kept_.push_back(std::make_shared<Array<T>>(array));
    return array;
  }

  Context& context_;
  Memory memory_;
  std::vector<std::shared_ptr<void>> kept_;
  std::vector<std::function<void()>> downloads_;
};

// Runs work(context, arrays, typed) with the alternative that the handle's variant `matrix` holds.
template <class Kind, class Work>
cairn_status with_typed_arrays(const Kind* handle, cairn_memory memory, const Work& work) {
  return guard(handle, [&](Context& context) {
    CallerArrays arrays(context, memory);
    std::visit([&](const auto& typed) { work(context, arrays, typed); }, handle->matrix);
    arrays.finish();
  });
}

}  // namespace cairn
