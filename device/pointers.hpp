// Where a caller's pointer leads.
#pragma once

#include "device/runtime.hpp"

namespace cairn {

// Managed memory counts as the device's. `other_device` is the memory of a GPU that the current one cannot reach.
enum class PointerKind { pageable, pinned, device, other_device };

// The host back end takes every pointer for pageable.
PointerKind kind_of_pointer(Backend backend, const void* pointer);

// For an array that kernels will use in place. The context's device is current.
void require_within_reach(const Context& context, const void* array);

}  // namespace cairn
