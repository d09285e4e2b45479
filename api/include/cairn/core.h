/* Statuses, options, contexts, matrices and vectors. Include cairn.h. */
#ifndef CAIRN_CORE_H
#define CAIRN_CORE_H

#include <stddef.h>
#include <stdint.h>

#define CAIRN_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cairn_status {
  CAIRN_SUCCESS = 0,
  CAIRN_NOT_CONVERGED = 1, /* x holds the last iterate */
  CAIRN_INVALID_INPUT = 2,
  CAIRN_OUT_OF_MEMORY = 3,
  CAIRN_DEVICE_ERROR = 4,
  CAIRN_TOO_LARGE = 5, /* one rank's rows or entries do not fit 32 bits */
  CAIRN_FILE_ERROR = 6,
  CAIRN_STOPPED = 7, /* a callback returned nonzero */
  CAIRN_INTERNAL_ERROR = 8
} cairn_status;

/* Where a caller's array lives. On the host back end both mean host memory. */
typedef enum cairn_memory { CAIRN_MEMORY_HOST = 0, CAIRN_MEMORY_DEVICE = 1 } cairn_memory;

typedef struct cairn_context cairn_context;
typedef struct cairn_matrix cairn_matrix;
typedef struct cairn_vector cairn_vector;

CAIRN_API const char* cairn_version(void);
/* A word such as "success" or "not_converged". */
CAIRN_API const char* cairn_status_name(cairn_status status);
/* The message of this thread's latest failed call. */
CAIRN_API const char* cairn_last_error(void);

/* ---- Options ---- */

CAIRN_API int cairn_option_count(void);
/* `field` is "name", "type", "range", "default" or "help". The text lasts as long as the library. */
CAIRN_API cairn_status cairn_option_describe(int index, const char* field, const char** text);

/* ---- Contexts: a back end, a device, a stream, an allocator and a group of ranks ---- */

/* `backend` is "auto", "host", "cuda" or "hip"; "cuda:1" also picks the device, and "cuda:current" takes the one that
 * the calling thread has made current. The context is one process alone: cairn_mpi.h makes one over a communicator. */
CAIRN_API cairn_status cairn_context_create(const char* backend, cairn_context** context);
CAIRN_API void cairn_context_destroy(cairn_context* context);

/* Queues all further work on the caller's cudaStream_t or hipStream_t. */
CAIRN_API cairn_status cairn_context_set_stream(cairn_context* context, void* stream);

/* Replaces the memory pool. Both functions are ordered on the context's stream; `allocate` returns 256-byte aligned
 * memory, or NULL if it has none. The context must hold no matrix, vector or solver. */
typedef void* (*cairn_allocate_function)(size_t bytes, void* user);
typedef void (*cairn_release_function)(void* pointer, size_t bytes, void* user);
CAIRN_API cairn_status cairn_context_set_allocator(cairn_context* context, cairn_allocate_function allocate,
                                                   cairn_release_function release, void* user);

/* Sets an option for the context's matrix operations, and the value with which its new solvers start.
 * "memory_limit", "device_messages" and "transport" hold for all its solvers. */
CAIRN_API cairn_status cairn_context_set_option(cairn_context* context, const char* name, const char* value);

/* Waits for the work queued on the context's stream. */
CAIRN_API cairn_status cairn_context_synchronize(cairn_context* context);

/* `field` is "backend", "device", "built_backends", or "transport", which is "nccl" if the latest solve on these ranks
 * could use it, and else "mpi". The text lasts as long as the context. */
CAIRN_API cairn_status cairn_context_describe(const cairn_context* context, const char* field, const char** text);
/* `name` is "rank", "ranks", or of this rank "live_bytes", "peak_bytes", "reserved_bytes", which the pool holds in
 * use or not, "device", the GPU's number or -1, and "device_messages", which is 1 if MPI gets buffers in GPU memory. */
CAIRN_API cairn_status cairn_context_get_statistic(const cairn_context* context, const char* name, double* value);
/* Lowers "peak_bytes" to "live_bytes". */
CAIRN_API cairn_status cairn_context_reset_peak(cairn_context* context);

/* ---- Matrices ----
 * Each rank owns a run of consecutive rows, and of columns, in rank order. Indices are global and count from `base`
 * (0 or 1). Columns may come in any order, and duplicates add up. The caller's arrays are only read, and are free
 * again on return. */

/* Collective. `offsets` has local_rows + 1 entries and starts at `base`. */
CAIRN_API cairn_status cairn_matrix_create_csr(cairn_context* context, int64_t local_rows, int64_t local_columns,
                                               const int64_t* offsets, const int64_t* columns, const double* values,
                                               int base, cairn_memory memory, cairn_matrix** matrix);
/* Collective. Entries in other ranks' rows are sent to those ranks. */
CAIRN_API cairn_status cairn_matrix_create_coo(cairn_context* context, int64_t local_rows, int64_t local_columns,
                                               int64_t count, const int64_t* rows, const int64_t* columns,
                                               const double* values, int base, cairn_memory memory,
                                               cairn_matrix** matrix);
/* Collective. Reads a Matrix Market file, or hypre's IJ files `path`.00000 and so on, and deals the rows in whole
 * blocks of `block_size`: evenly, or as they were if as many ranks wrote the IJ files. With 0 it takes the size that
 * the file states in a comment "ISTL_STRUCT blocked", or else 1. */
CAIRN_API cairn_status cairn_matrix_read(cairn_context* context, const char* path, int block_size,
                                         cairn_matrix** matrix);
/* Collective. The real form of real + i imaginary, in which each entry a + ib is the block [a, -b; b, a]. It has twice
 * the rows and columns, and its vectors are laid out as arrays of C's double complex are. The readers of files give
 * complex values this form too. */
CAIRN_API cairn_status cairn_matrix_create_complex(const cairn_matrix* real, const cairn_matrix* imaginary,
                                                   cairn_matrix** matrix);
CAIRN_API void cairn_matrix_destroy(cairn_matrix* matrix);

/* Collective. New values for the entries that the matrix was created from, in the same order. For a matrix that
 * was read, computed or truncated, the order is that of cairn_matrix_get_csr. */
CAIRN_API cairn_status cairn_matrix_set_values(cairn_matrix* matrix, const double* values, cairn_memory memory);

/* `name` is "rows", "columns", "nonzeros", any of them after "local_", "first_row", "first_column" (from 0),
 * "ghost_columns", the number of other ranks' columns that this rank's rows touch, "block_size", as it was read or
 * imported, or "complex", which is 1 for the real form of a complex matrix. */
CAIRN_API cairn_status cairn_matrix_get_size(const cairn_matrix* matrix, const char* name, int64_t* size);
/* Copies out this rank's rows with ascending global columns. */
CAIRN_API cairn_status cairn_matrix_get_csr(const cairn_matrix* matrix, int64_t* offsets, int64_t* columns,
                                            double* values, int base, cairn_memory memory);

/* Collective. y = A x. */
CAIRN_API cairn_status cairn_matrix_apply(const cairn_matrix* matrix, const cairn_vector* x, cairn_vector* y);
/* Collective. */
CAIRN_API cairn_status cairn_matrix_transpose(const cairn_matrix* matrix, cairn_matrix** transpose);
/* Collective. The columns of `left` must be dealt to ranks as the rows of `right` are. */
CAIRN_API cairn_status cairn_matrix_multiply(const cairn_matrix* left, const cairn_matrix* right,
                                             cairn_matrix** product);
/* Collective. In each row, drops the entries strictly under `factor` (0 to 1) times the largest magnitude, keeps at
 * most the `max_entries` largest (0: no limit; the lowest column wins a tie), and scales them to the row's former sum
 * unless they cancel. */
CAIRN_API cairn_status cairn_matrix_truncate(cairn_matrix* matrix, double factor, int max_entries);

/* ---- Vectors: each rank's part, in the back end's memory ---- */

/* Filled with zeros. */
CAIRN_API cairn_status cairn_vector_create(cairn_context* context, int64_t local_size, cairn_vector** vector);
/* Uses the caller's array, which lies in the back end's memory and outlives the vector, with no copy. */
CAIRN_API cairn_status cairn_vector_wrap(cairn_context* context, int64_t local_size, double* values,
                                         cairn_vector** vector);
/* Collective. Reads a Matrix Market or IJ vector, and keeps `local_size` entries on this rank. */
CAIRN_API cairn_status cairn_vector_read(cairn_context* context, const char* path, int64_t local_size,
                                         cairn_vector** vector);
/* Collective. Writes a Matrix Market array, whole or not at all. */
CAIRN_API cairn_status cairn_vector_write(const cairn_vector* vector, const char* path);
/* Collective. The same for a file with a vector in each of at most `capacity` columns. */
CAIRN_API cairn_status cairn_vector_read_many(cairn_context* context, const char* path, int64_t local_size,
                                              int capacity, cairn_vector** vectors, int* count);
CAIRN_API cairn_status cairn_vector_write_many(int count, cairn_vector* const* vectors, const char* path);
/* Collective. Writes each pair of entries as one complex value. */
CAIRN_API cairn_status cairn_vector_write_complex(int count, cairn_vector* const* vectors, const char* path);
CAIRN_API void cairn_vector_destroy(cairn_vector* vector);

CAIRN_API cairn_status cairn_vector_set_values(cairn_vector* vector, const double* values, cairn_memory memory);
CAIRN_API cairn_status cairn_vector_get_values(const cairn_vector* vector, double* values, cairn_memory memory);
/* The vector's own array, in the back end's memory. */
CAIRN_API cairn_status cairn_vector_get_array(cairn_vector* vector, double** values);

#ifdef __cplusplus
}
#endif

#endif
