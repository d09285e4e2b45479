#pragma once

#include <cstdint>

namespace cairn {

// A row, column or entry within one rank.
using Index = std::int32_t;
// A row or column of the whole matrix.
using GlobalIndex = std::int64_t;
// A sum of sizes, which may not fit an Index.
using Count = std::int64_t;

// Where a caller's array lives.
enum class Memory { host, device };

}  // namespace cairn
