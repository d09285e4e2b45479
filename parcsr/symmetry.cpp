#include "parcsr/symmetry.hpp"

#include "device/launch.hpp"
#include "parcsr/symmetry_kernels.hpp"

namespace cairn {

bool is_symmetric(Context& context, const JoinedCsr& a) {
  const Skew own = reduce(context, a.local.rows, MeasureSkew{a.local.view(), numbering(a.columns, a.column_map)},
                          lanes_for(a.local.mean_length(), 8));
  return Skew{context.ranks().sum(own.sum), context.ranks().sum(own.scale)}.vanishes();
}

}  // namespace cairn
