#include "amg/setup/classical/transfers.hpp"

#include "amg/setup/components.hpp"

namespace cairn {

ClassicalTransfers::ClassicalTransfers(const TransferRequest& request) : TransferMethod(request) {
  if (component_count(request.hints, options.unknowns_per_node) > 1 && options.components == Components::coupled) {
    components_ = components_of(context, request.finest_rows, options.unknowns_per_node, request.hints);
  }
}

void ClassicalTransfers::follow(const Gathering& gathering) {
  if (components_) components_ = gathering.collect(context, *components_);
}

Transfers ClassicalTransfers::interpolation(int level, const Grid& grid) {
  const auto decoupled = [&] {
    const Phase phase(context.timers(), "decoupling", level);
    return decouple(context, grid, *components_);
  };
  const auto [p, coarse_rows, aggressive] =
      coarsen(context, components_ ? decoupled() : grid, coarsening_settings(level), level);
  if (components_) components_ = pick(context, *components_, coarse_rows);
  return {p, {}, {}, coarse_rows, aggressive};
}

CoarseningSettings ClassicalTransfers::coarsening_settings(int level) const {
  CoarseningSettings settings{
      {*options.strength_threshold, options.max_row_sum, *options.positive_row_threshold},
      options.interpolation,
      {{*options.truncation_factor, *options.max_interpolation_entries}, options.truncation_path},
      symmetric && keeps_symmetry(),
      std::nullopt,
      options.aggressive_interpolation,
      options.coarsening,
      form};
  // Only the finest level decides for itself.
  if (options.aggressive_levels || level > 0) settings.aggressive = level < options.aggressive_levels.value_or(0);
  return settings;
}

std::unique_ptr<TransferMethod> make_classical_transfers(const TransferRequest& request) {
  return std::make_unique<ClassicalTransfers>(request);
}

}  // namespace cairn
