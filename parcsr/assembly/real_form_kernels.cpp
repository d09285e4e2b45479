#include "parcsr/assembly/real_form_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ListBlockEntries> real_form_kernels;
}
