#include "reservoir/pressure.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "device/numbers.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/vector.hpp"
#include "reservoir/cpr_kernels.hpp"

namespace cairn {

int find_pressure(Context& context, const JoinedCsr& a, int unknowns) {
  std::vector<Count> scores(unknowns);
  for (int k = 0; k < unknowns; ++k) {
    const Array<double> weights = quasi_impes_weights(context, a.local, {unknowns, k});
    scores[k] = reduce(context, a.local.rows / unknowns,
                       ScoreAsPressure{a.local.view(), numbering(a.columns, a.column_map), {unknowns, k}, weights});
  }
  context.ranks().all_reduce(scores.data(), unknowns, Communicator::Reduction::sum);
  return static_cast<int>(std::max_element(scores.begin(), scores.end()) - scores.begin());
}

Array<double> quasi_impes_weights(Context& context, const Csr& a, CellLayout cells) {
  Array<double> weights(context, a.rows);
  launch(context, a.rows / cells.unknowns, FindQuasiImpesWeights{a.view(), cells, weights},
         {1, FindQuasiImpesWeights::scratch_bytes(cells.unknowns)});
  return weights;
}

Array<double> checked_weights(Context& context, const ParCsr& a, const Array<double>& weights) {
  context.ranks().together([&] {
    if (weights.size() == a.diag.rows) return;
    throw Error(Status::invalid_input, "there are ", weights.size(), " pressure weights on rank ",
                context.ranks().rank(), ", which owns ", a.diag.rows, " rows");
  });
  const double largest = finite_magnitude(context, weights, "the pressure weight");
  Array<double> scaled(context, weights.size());
  launch(context, a.diag.rows, ScaleWeights{weights, power_of_two(-exponent_of(largest)), scaled});
  return scaled;
}

PressureSystem pressure_system(Context& context, const JoinedCsr& a, CellLayout cells, const Array<double>& weights) {
  const Index rows = a.local.rows;
  const Index count = rows / cells.unknowns;
  const Partition pressures(context.ranks(), count);
  JoinedCsr p{a.columns, pressures, Csr::with_room(context, rows, count, count), {}};
  JoinedCsr w{pressures, a.rows, Csr::with_room(context, count, rows, rows), {}};
  p.local.nonzeros = count;
  w.local.nonzeros = rows;
  w.local.values = weights;
  launch(context, count, ListTransfers{cells, p.local.view(), w.local.view()});
  const JoinedCsr columns = multiply(context, a, p);
  return {split(context, columns), split(context, multiply(context, w, columns))};
}

}  // namespace cairn
