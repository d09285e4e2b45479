/* ELLPACK matrices. Include cairn.h. */
#ifndef CAIRN_ELL_H
#define CAIRN_ELL_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
