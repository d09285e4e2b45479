/* Multi-segment wells of a reservoir. Include cairn.h. */
#ifndef CAIRN_WELLS_H
#define CAIRN_WELLS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
