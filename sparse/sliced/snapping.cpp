#include "sparse/sliced/snapping.hpp"

#include "device/launch.hpp"
#include "sparse/sliced/snapping_kernels.hpp"
#include "sparse/transpose.hpp"

namespace cairn {

void snap_weights(Context& context, const Csr& p) { launch(context, p.rows, SnapWeights{p}); }

Csr snap_and_transpose(Context& context, Csr& p) {
  if (!p.in_packed_fours()) {
    snap_weights(context, p);
    return transpose(context, p);
  }
  return transpose(context, p, [&](Index* counts) {
    p.largest_value = {context, 1};
    reduce_into(context, p.rows, SnapAndCountFours{AnyCsrView(p).fours(), counts}, p.largest_value.data());
  });
}

}  // namespace cairn
