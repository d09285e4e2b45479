/* Cairn: algebraic multigrid for GPUs. docs/api.md is the guide to these headers.
 *
 * Every call that can fail returns a status, and cairn_last_error() then names the cause. A failed call leaves its
 * handles usable. A call marked "collective" is made by all ranks of the context and returns one status on all.
 * Handles may be destroyed in any order. A context and its objects belong to one thread at a time. */
#ifndef CAIRN_H
#define CAIRN_H

/* Of these headers; cairn_version() gives the library's. */
#define CAIRN_VERSION_MAJOR 0
#define CAIRN_VERSION_MINOR 1
#define CAIRN_VERSION_PATCH 0

#include "cairn/arithmetic.h"
#include "cairn/builder.h"
#include "cairn/core.h"
#include "cairn/dynamic.h"
#include "cairn/ell.h"
#include "cairn/import.h"
#include "cairn/ldlt.h"
#include "cairn/solver.h"
#include "cairn/wells.h"

#endif
