#include "options/table.hpp"

namespace cairn::option_table {

Table setup_options() {
  return {
      {"unknowns_per_node", &Options::unknowns_per_node, Integers{1, 64},
       "For a system, the interleaved unknowns of one node; with 1 and components=auto, setup looks for those of "
       "elasticity."},
      {"components", &Options::components, Words{"auto", "coupled", "separate"},
       "Whether a system's preconditioner keeps the entries between different unknowns, or leaves them out."},
      {"row_scaling", &Options::row_scaling, Words{"auto", "off", "on"},
       "Whether the levels are built for rows that are scaled to balance their columns."},
      {"renumbering", &Options::renumbering, Words{"auto", "off", "on"},
       "Whether a scalar matrix's levels are built in an order that keeps neighbours together in memory."},
      {"coarsening", &Options::coarsening, Words{"auto", "pmis", "hmis", "aggregation"},
       "Coarse points by PMIS or, more regular, in fronts as by HMIS; or smoothed aggregation of nodes."},
      {"strength_threshold", &Options::strength_threshold, AutoOr(Reals{0, 1}),
       "A connection is strong if it reaches this fraction of its row's strongest."},
      {"positive_row_threshold", &Options::positive_row_threshold, AutoOr(Reals{0, 1}),
       "The same for a row with large entries of the diagonal's sign; auto follows strength_threshold where that is "
       "given."},
      {"max_row_sum", &Options::max_row_sum, Reals{0, 1},
       "A row whose sum exceeds this fraction of its diagonal has no strong connection; 1 turns the rule off."},
      {"interpolation", &Options::interpolation,
       Words{"auto", "extended_i", "extended", "classical", "direct", "one_point"},
       "How fine points take their values from coarse points."},
      {"restriction", &Options::restriction, Words{"auto", "transpose", "air"},
       "The transpose of the interpolation, or approximate ideal restriction, which is not symmetric."},
      {"air_distance", &Options::air_distance, Integers{1, 6},
       "How many steps from a coarse point approximate ideal restriction reaches."},
      {"air_lumping", &Options::air_lumping, Reals{0, 1},
       "With that restriction, coarse entries under this fraction of their row's mean are added to the diagonal."},
      {"zero_sums", &Options::zero_sums, Words{"auto", "rows", "columns"},
       "Set columns for a conservative scheme, whose columns sum to about zero and whose rows do not; the transfers "
       "then "
       "come from the transpose."},
      {"aggressive_levels", &Options::aggressive_levels, AutoOr(Integers{0, 25}),
       "How many of the finest levels are coarsened aggressively."},
      {"aggressive_interpolation", &Options::aggressive_interpolation, Words{"auto", "two_stage", "multipass"},
       "How fine points take their values on an aggressive level."},
      {"truncation_factor", &Options::truncation_factor, AutoOr(Reals{0, 1}),
       "Interpolation weights under this fraction of their row's largest are dropped; auto is 0 if "
       "max_interpolation_entries is set."},
      {"max_interpolation_entries", &Options::max_interpolation_entries, AutoOr(Integers{0}),
       "The most interpolation weights that a row keeps; 0 means no limit."},
      {"truncation_path", &Options::truncation_path, Words{"auto", "warp", "thread", "general"},
       "The truncation kernel: warp for no entry limit, thread for limits of 1 to 8, general for any."},
      {"max_coarse_rows", &Options::max_coarse_rows, AutoOr(Integers{1, 2000}),
       "Coarsening stops at a level with at most this many rows, which is solved directly."},
      {"max_levels", &Options::max_levels, AutoOr(Integers{1, 50}),
       "The most levels in the hierarchy; auto stops where a coarser level would fill in."},
      {"gather_rows", &Options::gather_rows, AutoOr(Integers{0}),
       "A coarse level with fewer rows a rank moves onto fewer ranks; with 0 only the coarsest does."},
  };
}

}  // namespace cairn::option_table
