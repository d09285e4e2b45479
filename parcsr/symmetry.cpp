#include "parcsr/symmetry.hpp"

#include "parcsr/symmetry_kernels.hpp"
#include "sparse/rows/long_rows.hpp"

namespace cairn {

bool is_symmetric(Context& context, const JoinedCsr& a) {
  const Skew own = reduce_rows(context, a.local, MeasureSkew{a.local.view(), numbering(a.columns, a.column_map)},
                               lanes_for(a.local.mean_length(), 8));
  return Skew{context.ranks().sum(own.sum), context.ranks().sum(own.scale)}.vanishes();
}

}  // namespace cairn
