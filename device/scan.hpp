// Running sums of indices, in place.
#pragma once

#include "device/array.hpp"

namespace cairn {

// Each number becomes the sum of those before it.
void exclusive_scan(Context& context, Index* numbers, Index count);

// The same for an array whose last number is ignored, and becomes the sum of all others.
void scan_to_last(Context& context, const Array<Index>& numbers);
// Also waits for that sum.
Index scan_and_sum(Context& context, const Array<Index>& numbers);

}  // namespace cairn
