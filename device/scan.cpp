#include "device/scan.hpp"

#include "device/launch.hpp"
#include "device/scan_kernels.hpp"

namespace cairn {
namespace {

// A vendor's scan takes two launches and its sum a copy, in which time one group gets through so many.
bool suits_one_group(const Context& context, Count count) { return context.limits().has_warps() && count <= 16384; }

}  // namespace

void exclusive_scan(Context& context, Index* numbers, Index count) {
  if (!suits_one_group(context, count)) return context.runtime().exclusive_scan(context, numbers, count);
  if (count > 0) launch(context, 1, ScanInOneGroup{numbers, count, nullptr}, {ScanInOneGroup::lanes_wanted});
}

void scan_to_last(Context& context, const Array<Index>& numbers) {
  set_zero(context, numbers.slice(numbers.size() - 1, 1));
  exclusive_scan(context, numbers, static_cast<Index>(numbers.size()));
}

Index scan_and_sum(Context& context, const Array<Index>& numbers) {
  const auto count = static_cast<Index>(numbers.size() - 1);
  if (!suits_one_group(context, count)) {
    scan_to_last(context, numbers);
    return read_back(context, numbers.data() + count);
  }
  auto* const sum = static_cast<Index*>(context.runtime().mailbox());
  launch(context, 1, ScanInOneGroup{numbers, count, sum}, {ScanInOneGroup::lanes_wanted});
  context.runtime().synchronize();
  return *sum;
}

}  // namespace cairn
