/* A sparse LDL^T factorisation, applied on the device. Include cairn.h. */
#ifndef CAIRN_LDLT_H
#define CAIRN_LDLT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
