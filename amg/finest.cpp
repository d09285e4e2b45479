#include "amg/finest.hpp"

#include "amg/defaults.hpp"
#include "amg/setup/balance.hpp"
#include "amg/setup/compactness.hpp"
#include "amg/setup/constraints.hpp"
#include "amg/setup/node_size.hpp"
#include "amg/setup/survey.hpp"

namespace cairn {
namespace {

void replace(Context& context, Finest& finest, const JoinedCsr& stand_in) {
  const bool has_constraints = finest.character.has_constraints;
  std::tie(finest.grid, finest.character) = survey_grid(context, stand_in);
  finest.character.has_constraints = has_constraints;
}

void scale_rows(Context& context, Finest& finest, bool forced) {
  const Phase phase(context.timers(), "row scaling", 0);
  const std::optional<BalancedRows> balanced = balance_rows(context, finest.grid, finest.character, forced);
  if (!balanced) return;
  replace(context, finest, balanced->a);
  finest.character.rows_scaled = true;
  finest.character.span_of_row_weights = balanced->span;
  finest.row_weights = balanced->weights;
}

// Aggregates and block smoothers need each node on one rank.
int usable_node_size(Context& context, const Grid& grid, const Options& options, const Hints& hints) {
  const Phase phase(context.timers(), "survey", 0);
  const int size = find_node_size(context, grid);
  const bool needs_whole_nodes = hints.near_null_space.columns > 0 || options.smoother == Smoother::block_jacobi ||
                                 options.coarsening == CoarseningMethod::aggregation;
  return needs_whole_nodes && context.ranks().any(grid.a.rows.end() % size != 0) ? 1 : size;
}

}  // namespace

Finest study_finest(Context& context, const ParCsr& a, const Options& options, const Hints& hints) {
  Finest finest;
  Character& character = finest.character;
  {
    const Phase phase(context.timers(), "survey", 0);
    std::tie(finest.grid, character) = survey_grid(context, join(context, a));
    if (character.has_constraints) replace(context, finest, with_constraints_apart(context, finest.grid));
    if (needs_compactness(options, character, hints)) {
      character.compactness = measure_compactness(context, finest.grid, options.unknowns_per_node, hints.coordinates);
    }
  }
  if (may_scale_rows(options, character)) scale_rows(context, finest, options.row_scaling == RowScaling::on);
  if (needs_node_size(options, character, hints))
    character.node_size = usable_node_size(context, finest.grid, options, hints);
  if (needs_leaks(options, character)) character.leaks = mean_leaks(context, finest.grid);
  return finest;
}

}  // namespace cairn
