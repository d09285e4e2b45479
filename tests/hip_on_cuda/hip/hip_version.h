// The release of HIP whose names are mapped.
#pragma once

#define HIP_VERSION_MAJOR 6
