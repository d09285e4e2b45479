/* AMGX's C API, carried out by Cairn. Names, values and arguments are those of AMGX 2.5; docs/amgx.md says what
 * differs. Sizes count blocks. Arrays of matrices and vectors may lie in host or CUDA memory. */
#ifndef CAIRN_AMGX_C_H
#define CAIRN_AMGX_C_H

#include <stdio.h>
#include <stdlib.h>

#include "amgx_config.h"

#define AMGX_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  AMGX_RC_OK,
  AMGX_RC_BAD_PARAMETERS,
  AMGX_RC_UNKNOWN,
  AMGX_RC_NOT_SUPPORTED_TARGET,
  AMGX_RC_NOT_SUPPORTED_BLOCKSIZE,
  AMGX_RC_CUDA_FAILURE,
  AMGX_RC_THRUST_FAILURE,
  AMGX_RC_NO_MEMORY,
  AMGX_RC_IO_ERROR,
  AMGX_RC_BAD_MODE,
  AMGX_RC_CORE,
  AMGX_RC_PLUGIN,
  AMGX_RC_BAD_CONFIGURATION,
  AMGX_RC_NOT_IMPLEMENTED,
  AMGX_RC_LICENSE_NOT_FOUND,
  AMGX_RC_INTERNAL
} AMGX_RC;

typedef enum { AMGX_SOLVE_SUCCESS, AMGX_SOLVE_FAILED, AMGX_SOLVE_DIVERGED, AMGX_SOLVE_NOT_CONVERGED } AMGX_SOLVE_STATUS;
typedef enum { AMGX_DIST_PARTITION_VECTOR, AMGX_DIST_PARTITION_OFFSETS } AMGX_DIST_PARTITION_INFO;
typedef enum {
  AMGX_GET_PARAMS_DESC_JSON_TO_FILE,
  AMGX_GET_PARAMS_DESC_JSON_TO_STRING,
  AMGX_GET_PARAMS_DESC_TEXT_TO_FILE,
  AMGX_GET_PARAMS_DESC_TEXT_TO_STRING
} AMGX_GET_PARAMS_DESC_FLAG;

typedef struct AMGX_config_handle_struct AMGX_config_handle_struct, *AMGX_config_handle;
typedef struct AMGX_resources_handle_struct AMGX_resources_handle_struct, *AMGX_resources_handle;
typedef struct AMGX_distribution_handle_struct AMGX_distribution_handle_struct, *AMGX_distribution_handle;
typedef struct AMGX_matrix_handle_struct AMGX_matrix_handle_struct, *AMGX_matrix_handle;
typedef struct AMGX_vector_handle_struct AMGX_vector_handle_struct, *AMGX_vector_handle;
typedef struct AMGX_solver_handle_struct AMGX_solver_handle_struct, *AMGX_solver_handle;
typedef void (*AMGX_print_callback)(const char* text, int length);

/* Ends the program if the call fails. It is a block, since programs use it with and without a semicolon. */
#define AMGX_SAFE_CALL(call)                                                 \
  {                                                                          \
    const AMGX_RC amgx_code_ = (call);                                       \
    if (amgx_code_ != AMGX_RC_OK) {                                          \
      char amgx_text_[256];                                                  \
      AMGX_get_error_string(amgx_code_, amgx_text_, (int)sizeof amgx_text_); \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, amgx_text_);        \
      AMGX_abort(NULL, 1);                                                   \
    }                                                                        \
  }

/* ---- The library ---- */

AMGX_API AMGX_RC AMGX_get_api_version(int* major, int* minor);
AMGX_API AMGX_RC AMGX_get_build_info_strings(char** version, char** date, char** time);
AMGX_API AMGX_RC AMGX_get_error_string(AMGX_RC code, char* text, int capacity);
/* Messages, and the cause of each error, go to this function; without one, to standard error. */
AMGX_API AMGX_RC AMGX_register_print_callback(AMGX_print_callback callback);
AMGX_API AMGX_RC AMGX_solver_register_print_callback(AMGX_print_callback callback);
AMGX_API void AMGX_abort(AMGX_resources_handle resources, int status);
AMGX_API AMGX_RC AMGX_pin_memory(void* array, unsigned int bytes);
AMGX_API AMGX_RC AMGX_unpin_memory(void* array);
/* These have nothing to do. */
AMGX_API AMGX_RC AMGX_initialize(void);
AMGX_API AMGX_RC AMGX_initialize_plugins(void);
AMGX_API AMGX_RC AMGX_finalize(void);
AMGX_API AMGX_RC AMGX_finalize_plugins(void);
AMGX_API AMGX_RC AMGX_install_signal_handler(void);
AMGX_API AMGX_RC AMGX_reset_signal_handler(void);
/* Gives AMGX_RC_NOT_IMPLEMENTED. */
AMGX_API AMGX_RC AMGX_write_parameters_description(char* path, AMGX_GET_PARAMS_DESC_FLAG form);

/* ---- Settings, as JSON or as "scope:name(new_scope)=value, ..." ---- */

AMGX_API AMGX_RC AMGX_config_create(AMGX_config_handle* config, const char* text);
AMGX_API AMGX_RC AMGX_config_create_from_file(AMGX_config_handle* config, const char* path);
AMGX_API AMGX_RC AMGX_config_create_from_file_and_string(AMGX_config_handle* config, const char* path,
                                                         const char* text);
AMGX_API AMGX_RC AMGX_config_add_parameters(AMGX_config_handle* config, const char* text);
/* Always 1: Cairn fetches whatever else it needs. */
AMGX_API AMGX_RC AMGX_config_get_default_number_of_rings(AMGX_config_handle config, int* rings);
AMGX_API AMGX_RC AMGX_config_destroy(AMGX_config_handle config);

/* ---- Resources: a device, and the ranks of `communicator`, which points to an MPI_Comm or is NULL ---- */

AMGX_API AMGX_RC AMGX_resources_create(AMGX_resources_handle* resources, AMGX_config_handle config, void* communicator,
                                       int device_count, const int* devices);
AMGX_API AMGX_RC AMGX_resources_create_simple(AMGX_resources_handle* resources, AMGX_config_handle config);
AMGX_API AMGX_RC AMGX_resources_destroy(AMGX_resources_handle resources);

/* ---- Matrices. `diagonal` is NULL, or holds the diagonal blocks, which the other arrays then lack ---- */

AMGX_API AMGX_RC AMGX_matrix_create(AMGX_matrix_handle* matrix, AMGX_resources_handle resources, AMGX_Mode mode);
AMGX_API AMGX_RC AMGX_matrix_destroy(AMGX_matrix_handle matrix);
/* A matrix of this rank alone, unless it was given maps: then columns from `rows` on are other ranks'. */
AMGX_API AMGX_RC AMGX_matrix_upload_all(AMGX_matrix_handle matrix, int rows, int entries, int block_height,
                                        int block_width, const int* offsets, const int* columns, const void* values,
                                        const void* diagonal);
AMGX_API AMGX_RC AMGX_matrix_comm_from_maps_one_ring(AMGX_matrix_handle matrix, int halo_depth, int neighbour_count,
                                                     const int* neighbours, const int* send_sizes,
                                                     const int** send_maps, const int* receive_sizes,
                                                     const int** receive_maps);
AMGX_API AMGX_RC AMGX_matrix_comm_from_maps(AMGX_matrix_handle matrix, int halo_depth, int rings, int neighbour_count,
                                            const int* neighbours, const int* send_offsets, const int* send_maps,
                                            const int* receive_offsets, const int* receive_maps);
/* Columns are global, of 64 or of 32 bits. `owners` has each global row's rank, or is NULL for rows in rank order. */
AMGX_API AMGX_RC AMGX_matrix_upload_all_global(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                               int block_height, int block_width, const int* offsets,
                                               const void* columns, const void* values, const void* diagonal,
                                               int halo_depth, int rings, const int* owners);
AMGX_API AMGX_RC AMGX_matrix_upload_all_global_32(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                                  int block_height, int block_width, const int* offsets,
                                                  const void* columns, const void* values, const void* diagonal,
                                                  int halo_depth, int rings, const int* owners);
AMGX_API AMGX_RC AMGX_matrix_upload_distributed(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                                int block_height, int block_width, const int* offsets,
                                                const void* columns, const void* values, const void* diagonal,
                                                AMGX_distribution_handle distribution);
/* In the order of the upload. An array that is NULL keeps its values. */
AMGX_API AMGX_RC AMGX_matrix_replace_coefficients(AMGX_matrix_handle matrix, int rows, int entries, const void* values,
                                                  const void* diagonal);
AMGX_API AMGX_RC AMGX_matrix_get_size(AMGX_matrix_handle matrix, int* rows, int* block_height, int* block_width);
AMGX_API AMGX_RC AMGX_matrix_get_nnz(AMGX_matrix_handle matrix, int* entries);
/* With ascending global columns. `*diagonal` becomes NULL, or an array for the caller to free. */
AMGX_API AMGX_RC AMGX_matrix_download_all(AMGX_matrix_handle matrix, int* offsets, int* columns, void* values,
                                          void** diagonal);
AMGX_API AMGX_RC AMGX_matrix_vector_multiply(AMGX_matrix_handle matrix, AMGX_vector_handle x, AMGX_vector_handle y);
AMGX_API AMGX_RC AMGX_matrix_check_symmetry(AMGX_matrix_handle matrix, int* symmetric_pattern, int* symmetric);
AMGX_API AMGX_RC AMGX_matrix_check_diag_dominant(AMGX_matrix_handle matrix, int* dominant);
/* These tune methods that Cairn does not use, and do nothing. */
AMGX_API AMGX_RC AMGX_matrix_set_boundary_separation(AMGX_matrix_handle matrix, int separation);
AMGX_API AMGX_RC AMGX_matrix_attach_coloring(AMGX_matrix_handle matrix, int* colours, int rows, int colour_count);
/* After the upload; z may be NULL. Blocks with an unknown for each axis are then taken for elasticity's. */
AMGX_API AMGX_RC AMGX_matrix_attach_geometry(AMGX_matrix_handle matrix, double* x, double* y, double* z, int rows);

AMGX_API AMGX_RC AMGX_distribution_create(AMGX_distribution_handle* distribution, AMGX_config_handle config);
AMGX_API AMGX_RC AMGX_distribution_destroy(AMGX_distribution_handle distribution);
/* Each row's rank, or each rank's first row in the columns' type. The array must last until the upload. */
AMGX_API AMGX_RC AMGX_distribution_set_partition_data(AMGX_distribution_handle distribution,
                                                      AMGX_DIST_PARTITION_INFO kind, const void* data);
AMGX_API AMGX_RC AMGX_distribution_set_32bit_colindices(AMGX_distribution_handle distribution, int narrow);

/* ---- Vectors ---- */

AMGX_API AMGX_RC AMGX_vector_create(AMGX_vector_handle* vector, AMGX_resources_handle resources, AMGX_Mode mode);
AMGX_API AMGX_RC AMGX_vector_destroy(AMGX_vector_handle vector);
AMGX_API AMGX_RC AMGX_vector_upload(AMGX_vector_handle vector, int rows, int block_size, const void* values);
AMGX_API AMGX_RC AMGX_vector_download(AMGX_vector_handle vector, void* values);
AMGX_API AMGX_RC AMGX_vector_set_zero(AMGX_vector_handle vector, int rows, int block_size);
AMGX_API AMGX_RC AMGX_vector_set_random(AMGX_vector_handle vector, int rows);
AMGX_API AMGX_RC AMGX_vector_get_size(AMGX_vector_handle vector, int* rows, int* block_size);
/* Has nothing to do: a vector serves any matrix with as many rows. */
AMGX_API AMGX_RC AMGX_vector_bind(AMGX_vector_handle vector, AMGX_matrix_handle matrix);

/* ---- Solvers ---- */

AMGX_API AMGX_RC AMGX_solver_create(AMGX_solver_handle* solver, AMGX_resources_handle resources, AMGX_Mode mode,
                                    AMGX_config_handle config);
AMGX_API AMGX_RC AMGX_solver_destroy(AMGX_solver_handle solver);
/* Each is a refresh where the matrix has only had its coefficients replaced, and otherwise a whole setup. */
AMGX_API AMGX_RC AMGX_solver_setup(AMGX_solver_handle solver, AMGX_matrix_handle matrix);
AMGX_API AMGX_RC AMGX_solver_resetup(AMGX_solver_handle solver, AMGX_matrix_handle matrix);
/* A solve that misses its tolerance is no error: ask for the status. */
AMGX_API AMGX_RC AMGX_solver_solve(AMGX_solver_handle solver, AMGX_vector_handle b, AMGX_vector_handle x);
AMGX_API AMGX_RC AMGX_solver_solve_with_0_initial_guess(AMGX_solver_handle solver, AMGX_vector_handle b,
                                                        AMGX_vector_handle x);
AMGX_API AMGX_RC AMGX_solver_get_status(AMGX_solver_handle solver, AMGX_SOLVE_STATUS* status);
AMGX_API AMGX_RC AMGX_solver_get_iterations_number(AMGX_solver_handle solver, int* iterations);
/* Iteration 0 is the first guess. Those between it and the last need store_res_history=1, and are estimates. */
AMGX_API AMGX_RC AMGX_solver_get_iteration_residual(AMGX_solver_handle solver, int iteration, int component,
                                                    double* norm);
AMGX_API AMGX_RC AMGX_solver_calculate_residual_norm(AMGX_solver_handle solver, AMGX_matrix_handle matrix,
                                                     AMGX_vector_handle b, AMGX_vector_handle x, void* norms);

/* ---- Whole systems. In a file that lacks them, b is all ones and x is zero ---- */

AMGX_API AMGX_RC AMGX_read_system(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                  const char* path);
/* The rows go to the ranks by `owners`, or else in runs of `part_sizes`, or else evenly. */
AMGX_API AMGX_RC AMGX_read_system_distributed(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                              const char* path, int halo_depth, int parts, const int* part_sizes,
                                              int owner_count, const int* owners);
/* The same into arrays from malloc, for AMGX_matrix_upload_all_global. */
AMGX_API AMGX_RC AMGX_read_system_global(int* rows, int* entries, int* block_height, int* block_width, int** offsets,
                                         void** columns, void** values, void** diagonal, void** b, void** x,
                                         AMGX_resources_handle resources, AMGX_Mode mode, const char* path,
                                         int halo_depth, int parts, const int* part_sizes, int owner_count,
                                         const int* owners);
/* The same for AMGX_matrix_comm_from_maps_one_ring. */
AMGX_API AMGX_RC AMGX_read_system_maps_one_ring(int* rows, int* entries, int* block_height, int* block_width,
                                                int** offsets, int** columns, void** values, void** diagonal, void** b,
                                                void** x, int* neighbour_count, int** neighbours, int** send_sizes,
                                                int*** send_maps, int** receive_sizes, int*** receive_maps,
                                                AMGX_resources_handle resources, AMGX_Mode mode, const char* path,
                                                int halo_depth, int parts, const int* part_sizes, int owner_count,
                                                const int* owners);
AMGX_API AMGX_RC AMGX_free_system_maps_one_ring(int* offsets, int* columns, void* values, void* diagonal, void* b,
                                                void* x, int neighbour_count, int* neighbours, int* send_sizes,
                                                int** send_maps, int* receive_sizes, int** receive_maps);
/* Both write one file, with the rows numbered in rank order. */
AMGX_API AMGX_RC AMGX_write_system(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                   const char* path);
AMGX_API AMGX_RC AMGX_write_system_distributed(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                               const char* path, int halo_depth, int parts, const int* part_sizes,
                                               int owner_count, const int* owners);
/* The 7-point Laplacian on px * py * pz ranks, each with a box of nx * ny * nz points. */
AMGX_API AMGX_RC AMGX_generate_distributed_poisson_7pt(AMGX_matrix_handle matrix, AMGX_vector_handle b,
                                                       AMGX_vector_handle x, int halo_depth, int rings, int nx, int ny,
                                                       int nz, int px, int py, int pz);

#ifdef __cplusplus
}
#endif

#endif
