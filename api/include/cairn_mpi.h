/* Contexts that span the ranks of an MPI communicator. */
#ifndef CAIRN_MPI_H
#define CAIRN_MPI_H

#include <mpi.h>

#include "cairn.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Collective. As cairn_context_create, over a duplicate of `communicator`. Destroy it before MPI_Finalize. */
CAIRN_API cairn_status cairn_context_create_mpi(const char* backend, MPI_Comm communicator, cairn_context** context);
/* The same for the integer that stands for a communicator in Fortran, and that mpi4py's py2f() gives. */
CAIRN_API cairn_status cairn_context_create_mpi_fortran(const char* backend, MPI_Fint communicator,
                                                        cairn_context** context);

#ifdef __cplusplus
}
#endif

#endif
