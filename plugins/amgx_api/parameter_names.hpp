// The names that AMGX 2.5 knows. Most choose among methods that Cairn replaces, but a misspelt one is still an error.
#pragma once

#include <string>
#include <string_view>

namespace cairn::amgx {

constexpr std::string_view parameter_names =
    " GS_L1_variant affinity_iterations affinity_vectors aggregate_size aggregation_edge_weight_component "
    "aggregation_passes aggressive_interpolator aggressive_levels aggressive_selector algorithm alt_rel_tolerance "
    "amg_consolidation_flag amg_host_levels_rows block_convert block_format boundary_coloring cf_smoothing_mode "
    "cheby_max_lambda cheby_min_lambda chebyshev_lambda_estimate_mode chebyshev_polynomial_order coarseAgenerator "
    "coarseAgenerator_coarse coarse_smoother coarse_solver coarsen_threshold coarsest_sweeps coloring_custom_arg "
    "coloring_level coloring_try_remove_last_colors communicator complex_conversion config_version convergence "
    "convergence_analysis cycle cycle_iters dense_lu_max_rows dense_lu_num_rows determinism_flag "
    "device_alloc_scaling_factor device_alloc_scaling_threshold device_consolidation_pool_size "
    "device_mem_pool_max_alloc_size device_mem_pool_size device_mem_pool_size_limit energymin_interpolator "
    "energymin_selector error_scaling exact_coarse_solve exception_handling filter_weights filter_weights_alpha "
    "fine_level_consolidation fine_levels fine_smoother finest_sweeps full_ghost_level geometric_dim "
    "ghost_offdiag_limit gmres_krylov_dim gmres_n_restart halo_coloring handshaking_phases high_priority_stream "
    "ilu_sparsity_level initial_color insert_diag_while_reordering intensive_smoothing interp_max_elements "
    "interp_truncation_factor interpolator jacobi_iters kaczmarz_coloring_needed kpz_mu kpz_order late_rejection "
    "matrix_coloring_scheme matrix_consolidation_lower_threshold matrix_consolidation_upper_threshold "
    "matrix_halo_exchange matrix_writer max_coarse_iters max_iters max_levels max_matching_iterations max_num_hash "
    "max_row_sum max_unassigned_percentage max_uncolored_percentage merge_singletons min_block_rows min_coarse_rows "
    "min_fine_rows min_rows_latency_hiding modified_handshake monitor_residual norm notay_weights num_colors "
    "num_streams obtain_timings postsweeps preconditioner presweeps print_aggregation_info print_coloring_info "
    "print_config print_grid_stats print_solve_stats print_vis_data rel_div_tolerance relaxation_factor "
    "reorder_cols_by_color reuse_scale rhs_from_a scaling scaling_smoother_steps selector separation_exterior "
    "separation_interior serial_matching serialize_threads smoother smoother_amg_list smoother_weight solver "
    "solver_verbose store_res_history strength strength_threshold structure_reuse_levels subspace_dim_s "
    "symmetric_GS tolerance use_bsrxmv use_cuda_ipc_consolidation use_scalar_norm use_sum_stopping_criteria "
    "verbosity_level weakness_bound weight_formula ";

inline bool is_parameter(const std::string& name) {
  const bool one_word = name.find(' ') == std::string::npos, of_eigensolver = name.rfind("eig_", 0) == 0;
  return one_word && (of_eigensolver || parameter_names.find(" " + name + " ") != std::string_view::npos);
}

}  // namespace cairn::amgx
