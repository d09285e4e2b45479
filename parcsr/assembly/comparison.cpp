#include "parcsr/assembly/comparison.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "parcsr/assembly/comparison_kernels.hpp"

namespace cairn {
namespace {

template <class T>
bool differ(Context& context, const Array<T>& one, const Array<T>& other, Count size) {
  return one.data() != other.data() && reduce(context, static_cast<Index>(size), FindDifference<T>{one, other}).found();
}

Difference difference_between(Context& context, const Csr& one, const Csr& other) {
  if (one.nonzeros != other.nonzeros) return Difference::pattern;
  if (one.nonzeros == 0) return Difference::none;
  if (differ(context, one.ends, other.ends, one.rows) || differ(context, one.columns, other.columns, one.nonzeros)) {
    return Difference::pattern;
  }
  return differ(context, one.values, other.values, one.nonzeros) ? Difference::values : Difference::none;
}

}  // namespace

Difference difference_between(Context& context, const ParCsr& one, const ParCsr& other) {
  const Count ghosts = one.column_map.size();
  Difference own = Difference::pattern;
  if (ghosts == other.column_map.size() && !differ(context, one.column_map, other.column_map, ghosts)) {
    own = difference_between(context, join(one).local, join(other).local);
  }
  return static_cast<Difference>(context.ranks().max(static_cast<Count>(own)));
}

}  // namespace cairn
