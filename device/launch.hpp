// Runs a kernel (see kernel.hpp) on the context's back end. Each kernel must be listed in one *_kernels.cpp file, which
// the build compiles once for each back end (see instantiate.hpp).
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <typeinfo>

#include "device/array.hpp"
#include "device/kernel.hpp"

namespace cairn {

struct Shape {
  int lanes = 1;
  std::size_t scratch_bytes = 0;  // for each group
};

// The narrowest group in which each lane gets at most `each` of a row's `entries`, up to a warp.
inline Shape lanes_for(double entries, double each) {
  int lanes = 1;
  while (lanes < 32 && lanes * each < entries) lanes *= 2;
  return {lanes};
}

template <class Kernel, class = void>
inline constexpr bool has_groups = false;
template <class Kernel>
inline constexpr bool has_groups<Kernel, std::void_t<typename Kernel::Widths>> = true;

template <class Kernel, class = void>
inline constexpr bool has_total = false;
template <class Kernel>
inline constexpr bool has_total<Kernel, std::void_t<typename Kernel::Total>> = true;

template <class Kernel, class = void>
inline constexpr bool has_scratch = false;
template <class Kernel>
inline constexpr bool has_scratch<Kernel, std::enable_if_t<Kernel::uses_scratch>> = true;

// `total` is null unless the kernel has one; it is written even where `count` is 0.
template <class Kernel>
using Launcher = void (*)(Context& context, Index count, const Kernel& kernel, Shape shape, void* total);

// Filled when the library loads, and constant from then on.
template <class Kernel>
inline std::array<Launcher<Kernel>, backend_count> launchers{};

template <class Kernel>
Launcher<Kernel> launcher_for(const Context& context) {
  const auto launcher = launchers<Kernel>[static_cast<int>(context.backend())];
  if (!launcher) throw Error(Status::internal_error, "the kernel ", typeid(Kernel).name(), " was not instantiated");
  return launcher;
}

template <class Kernel>
void launch(Context& context, Index count, const Kernel& kernel, Shape shape = {}) {
  static_assert(!has_total<Kernel>);
  if (count > 0) launcher_for<Kernel>(context)(context, count, kernel, shape, nullptr);
}

// Leaves this rank's total in the back end's memory, without waiting.
template <class Kernel>
void reduce_into(Context& context, Index count, const Kernel& kernel, typename Kernel::Total* total, Shape shape = {}) {
  launcher_for<Kernel>(context)(context, count, kernel, shape, total);
}

// Waits for this rank's total.
template <class Kernel>
typename Kernel::Total reduce(Context& context, Index count, const Kernel& kernel, Shape shape = {}) {
  if (count == 0) return {};
  auto* total = static_cast<typename Kernel::Total*>(context.runtime().mailbox());
  reduce_into(context, count, kernel, total, shape);
  context.runtime().synchronize();
  return *total;
}

}  // namespace cairn
