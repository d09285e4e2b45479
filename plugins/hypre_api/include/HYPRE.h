/* A part of hypre's public interface, carried out by Cairn. Its page hypre-api.md says where the two differ. */
#ifndef CAIRN_HYPRE_H
#define CAIRN_HYPRE_H

#include "HYPRE_utilities.h"

/* The one object type of IJ matrices and vectors. */
#define HYPRE_PARCSR 5555

#endif
