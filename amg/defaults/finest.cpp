#include "amg/defaults/finest.hpp"

#include "amg/defaults/balance.hpp"
#include "amg/defaults/compactness.hpp"
#include "amg/defaults/constraints.hpp"
#include "amg/defaults/defaults.hpp"
#include "amg/defaults/node_size.hpp"
#include "amg/defaults/survey.hpp"
#include "amg/setup/renumbering.hpp"
#include "amg/solve/smoothers/method.hpp"

namespace cairn {
namespace {

void replace(Context& context, Finest& finest, const JoinedCsr& stand_in) {
  const bool has_constraints = finest.properties.has_constraints;
  std::tie(finest.grid, finest.properties) = survey_grid(context, stand_in);
  finest.properties.has_constraints = has_constraints;
}

void scale_rows(Context& context, Finest& finest, bool forced) {
  const Phase phase(context.timers(), "row scaling", 0);
  const std::optional<BalancedRows> balanced = balance_rows(context, finest.grid, finest.properties, forced);
  if (!balanced) return;
  replace(context, finest, balanced->a);
  finest.properties.rows_scaled = true;
  finest.properties.span_of_row_weights = balanced->span;
  finest.row_weights = balanced->weights;
}

// Aggregates and block smoothers need each node on one rank.
int usable_node_size(Context& context, const Grid& grid, const Options& options, const Hints& hints) {
  const Phase phase(context.timers(), "survey", 0);
  const int size = find_node_size(context, grid);
  const bool needs_whole_nodes = hints.near_null_space.columns > 0 ||
                                 method_of(options.smoother).has(SmootherMethod::needs_nodes) ||
                                 options.coarsening == CoarseningMethod::aggregation;
  return needs_whole_nodes && context.ranks().any(grid.a.rows.end() % size != 0) ? 1 : size;
}

}  // namespace

Finest study_finest(Context& context, const ParCsr& a, const Options& options, const Hints& hints) {
  Finest finest;
  MatrixProperties& properties = finest.properties;
  {
    const Phase phase(context.timers(), "survey", 0);
    std::tie(finest.grid, properties) = survey_grid(context, join(a));
    if (properties.has_constraints) replace(context, finest, with_constraints_apart(context, finest.grid));
    if (needs_compactness(options, properties, hints)) {
      properties.compactness = measure_compactness(context, finest.grid, options.unknowns_per_node, hints.coordinates);
    }
  }
  if (may_scale_rows(options, properties)) scale_rows(context, finest, options.row_scaling == RowScaling::on);
  if (needs_node_size(options, properties, hints))
    properties.node_size = usable_node_size(context, finest.grid, options, hints);
  if (context.all_have_warps() && needs_scatter(options, properties, hints)) {
    const Phase phase(context.timers(), "survey", 0);
    properties.scatter = measure_scatter(context, finest.grid.a);
  }
  properties.on_gpus = context.all_have_gpus();
  if (needs_sum_defects(options, properties)) properties.sum_defects = mean_sum_defects(context, finest.grid);
  return finest;
}

}  // namespace cairn
