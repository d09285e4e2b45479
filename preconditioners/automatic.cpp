#include "preconditioners/automatic.hpp"

#include <algorithm>
#include <array>

#include "amg/defaults/survey.hpp"
#include "device/launch.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/automatic_kernels.hpp"

namespace cairn {
namespace {

constexpr Count sampled_rows = 32768;

// The input whose rows are the matrix's, if there is one.
const ParCsr* leading_input(const Inputs& inputs) {
  for (const char* name : {"curl", "gradient", "edge_interpolation", "subspace"}) {
    if (const auto* matrix = inputs.find<SharedMatrix>(name)) return matrix->get();
  }
  return nullptr;
}

}  // namespace

PreconditionerKind choose_preconditioner(const PreconditionerRequest& request) {
  Context& context = request.context;
  const ParCsr& a = request.matrix;
  const Inputs& inputs = request.inputs;
  const Phase phase(context.timers(), "survey", 0);
  const Index rows = a.diag.rows;
  const auto run = static_cast<Index>(divide_up(a.rows.global_size(), sampled_rows));
  const SampleCensus own = reduce(context, divide_up(rows, run), SampleRows{a.diag.view(), a.offd.view(), rows, run});
  std::array<Count, 5> counts{own.positive, own.negative, own.zero, own.unpaired + rows % 2, own.imaginary};
  context.ranks().all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
  const auto [positive, negative, zero, unpaired, imaginary] = counts;
  const Count coupled = positive + negative + zero;
  const auto symmetric = [&] { return is_symmetric(context, join(a)); };

  // The real form of a Hermitian matrix is symmetric, and suits AMG as it is. So may a system that has hints.
  const ParCsr* const leading = leading_input(inputs);
  const bool has_hints = request.options.unknowns_per_node > 1 || inputs.has("components") ||
                         inputs.has("coordinates") || inputs.has("near_null_space");
  if (unpaired == 0 && leading != nullptr && 2 * leading->rows.global_size() == a.rows.global_size()) {
    return PreconditionerKind::complex;
  }
  if (inputs.has("subspace")) return PreconditionerKind::subspace;
  if (leading != nullptr || inputs.has("vertices")) return PreconditionerKind::auxiliary_space;
  if (unpaired == 0 && imaginary > 0 && !has_hints && !symmetric()) return PreconditionerKind::complex;

  // A saddle point has no more multipliers than other unknowns.
  const auto many = [&](Count some) { return some * rows_for_each_zero_diagonal > coupled; };
  const bool splits = inputs.has("schur_matrix") || (many(zero) && 2 * zero <= coupled) ||
                      (many(std::min(positive, negative)) && symmetric());
  return splits ? PreconditionerKind::split : PreconditionerKind::amg;
}

}  // namespace cairn
