/* Of hypre's private header of this name, the calls that manage a program's own arrays. */
#ifndef CAIRN_PRIVATE_HYPRE_UTILITIES_H
#define CAIRN_PRIVATE_HYPRE_UTILITIES_H

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "HYPRE_utilities.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Device memory is the host's if there is no GPU, or the policy is HYPRE_EXEC_HOST. A size of 0 gives NULL, and so does
 * a failure, which raises HYPRE_ERROR_MEMORY. */
void* hypre_MAlloc(size_t bytes, HYPRE_MemoryLocation location);
/* Filled with zeros. */
void* hypre_CAlloc(size_t count, size_t item_bytes, HYPRE_MemoryLocation location);
void hypre_Free(void* array, HYPRE_MemoryLocation location);
void hypre_Memcpy(void* to, const void* from, size_t bytes, HYPRE_MemoryLocation to_location,
                  HYPRE_MemoryLocation from_location);

#define hypre_TAlloc(Type, count, location) ((Type*)hypre_MAlloc((size_t)(count) * sizeof(Type), location))
#define hypre_CTAlloc(Type, count, location) ((Type*)hypre_CAlloc((size_t)(count), sizeof(Type), location))
#define hypre_TFree(array, location) (hypre_Free((void*)(array), location), (array) = NULL)
#define hypre_TMemcpy(to, from, Type, count, to_location, from_location) \
  hypre_Memcpy(to, from, (size_t)(count) * sizeof(Type), to_location, from_location)

#ifdef __cplusplus
}
#endif

#endif
