// Where a caller's pointer leads.
#pragma once

#include "device/runtime.hpp"

namespace cairn {

// Managed memory counts as the device's.
enum class PointerKind { pageable, pinned, device };

// The host back end takes every pointer for pageable.
PointerKind kind_of_pointer(Backend backend, const void* pointer);

}  // namespace cairn
