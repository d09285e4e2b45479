// Copies between the host and a caller's device array. They wait for the default stream, on which programs that were
// written for hypre fill their arrays.
#pragma once

#include <cstddef>

namespace cairn::cuda {
void copy_on_default_stream(void* to, const void* from, std::size_t bytes);
}

namespace cairn::hip {
void copy_on_default_stream(void* to, const void* from, std::size_t bytes);
}
