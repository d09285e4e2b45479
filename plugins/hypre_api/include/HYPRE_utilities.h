/* Numbers, errors, and the state that the whole library shares. */
#ifndef CAIRN_HYPRE_UTILITIES_H
#define CAIRN_HYPRE_UTILITIES_H

#include <float.h>
#include <stdlib.h>

#include "HYPRE_config.h"

#ifdef HYPRE_SEQUENTIAL
typedef int MPI_Comm;
#else
#include <mpi.h>
#define HYPRE_MPI_INT MPI_INT
#define HYPRE_MPI_BIG_INT MPI_INT
#define HYPRE_MPI_REAL MPI_DOUBLE
#define HYPRE_MPI_COMPLEX MPI_DOUBLE
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int HYPRE_Int;
typedef int HYPRE_BigInt;
typedef double HYPRE_Real;
typedef double HYPRE_Complex;

/* A failure sets bits in one flag, which every call returns until they are cleared. */
#define HYPRE_ERROR_GENERIC 1
#define HYPRE_ERROR_MEMORY 2
#define HYPRE_ERROR_ARG 4
#define HYPRE_ERROR_CONV 256

HYPRE_Int HYPRE_GetError(void);
HYPRE_Int HYPRE_CheckError(HYPRE_Int flag, HYPRE_Int code);
/* Which argument HYPRE_ERROR_ARG blames, from 1. */
HYPRE_Int HYPRE_GetErrorArg(void);
/* `text` has room for 128 characters. */
void HYPRE_DescribeError(HYPRE_Int flag, char* text);
HYPRE_Int HYPRE_ClearError(HYPRE_Int code);
HYPRE_Int HYPRE_ClearAllErrors(void);

/* The first three are one call. Finalize before MPI does. */
HYPRE_Int HYPRE_Init(void);
HYPRE_Int HYPRE_Initialize(void);
HYPRE_Int HYPRE_DeviceInitialize(void);
HYPRE_Int HYPRE_Finalize(void);
HYPRE_Int HYPRE_Initialized(void);
HYPRE_Int HYPRE_Finalized(void);

/* Where the caller's arrays live. Until it is set, each call finds that out from its arrays, and Get says the host. */
typedef enum { HYPRE_MEMORY_UNDEFINED = -1, HYPRE_MEMORY_HOST, HYPRE_MEMORY_DEVICE } HYPRE_MemoryLocation;
HYPRE_Int HYPRE_SetMemoryLocation(HYPRE_MemoryLocation location);
HYPRE_Int HYPRE_GetMemoryLocation(HYPRE_MemoryLocation* location);

/* Where new matrices and vectors compute. While it is undefined, that is the GPU if there is one. */
typedef enum { HYPRE_EXEC_UNDEFINED = -1, HYPRE_EXEC_HOST, HYPRE_EXEC_DEVICE } HYPRE_ExecutionPolicy;
HYPRE_Int HYPRE_SetExecutionPolicy(HYPRE_ExecutionPolicy policy);
HYPRE_Int HYPRE_GetExecutionPolicy(HYPRE_ExecutionPolicy* policy);

/* Names the GPU on the standard output, if work would run on one. */
HYPRE_Int HYPRE_PrintDeviceInfo(void);

HYPRE_Int HYPRE_SetSpGemmUseVendor(HYPRE_Int on);
HYPRE_Int HYPRE_SetSpMVUseVendor(HYPRE_Int on);
HYPRE_Int HYPRE_SetSpTransUseVendor(HYPRE_Int on);
HYPRE_Int HYPRE_SetUseGpuRand(HYPRE_Int on);

#ifdef __cplusplus
}
#endif

#endif
