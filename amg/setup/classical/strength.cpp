#include "amg/setup/classical/strength.hpp"

namespace cairn {

Shape Strength::shape(const Context& context) const {
  const bool idle_lanes = Count{4} * graph.rows < context.limits().resident_threads;
  return lanes_for(graph.mean_length(), idle_lanes ? 4 : 32);
}

Strength find_strength(Context& context, const Grid& grid, StrengthRule rule) {
  const Csr& a = grid.a.local;
  const Csr graph{a.rows, a.width, a.nonzeros, a.starts.slice(0, a.rows), {context, a.rows}, {context, a.values.size()},
                  {}};
  Strength strength{{context, a.rows}, graph, zeros<Index>(context, grid.halo.joined_size())};
  // A warp that has one row to itself has few loads under way, so that takes long rows.
  const Shape shape = lanes_for(a.mean_length(), a.mean_length() > 32 ? 7 : 4);
  launch(context, a.rows, FindStrong{a, grid.facts(), rule, strength.cutoffs, graph.view(), strength.dependants},
         shape);
  grid.halo.add_to_owners(context, strength.dependants);
  return strength;
}

}  // namespace cairn
