/* A sparse matrix whose pattern changes. Include cairn.h. */
#ifndef CAIRN_DYNAMIC_H
#define CAIRN_DYNAMIC_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
