/* For programs that include hypre's private header of this name to get at others. */
#ifndef CAIRN_PRIVATE_HYPRE_PARCSR_LS_H
#define CAIRN_PRIVATE_HYPRE_PARCSR_LS_H

#include "HYPRE_parcsr_ls.h"
#include "_hypre_parcsr_mv.h"

#endif
