#include "amg/solve/thinning.hpp"

#include "amg/solve/thinning_kernels.hpp"

namespace cairn {

Csr thinned(Context& context, const Grid& grid) {
  const Csr& a = grid.a.local;
  const Array<std::uint32_t> cutoffs(context, a.rows);
  launch(context, a.rows, FindCutoffsOfRows{a, grid.magnitudes, cutoffs});
  Csr thin{a.rows, a.width, 0, a.starts.slice(0, a.rows), {context, a.rows}, {}, a.values, false, a.form};
  thin.nonzeros =
      reduce(context, a.rows, DropWeakCouplings{a, a.rows, cutoffs, thin.ends}, lanes_for(a.mean_length(), 4));
  return thin;
}

}  // namespace cairn
