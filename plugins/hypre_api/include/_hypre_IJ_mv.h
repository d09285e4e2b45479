/* For programs that include hypre's private header of this name to get at others. */
#ifndef CAIRN_PRIVATE_HYPRE_IJ_MV_H
#define CAIRN_PRIVATE_HYPRE_IJ_MV_H

#include "HYPRE.h"
#include "HYPRE_IJ_mv.h"
#include "_hypre_parcsr_mv.h"

#endif
