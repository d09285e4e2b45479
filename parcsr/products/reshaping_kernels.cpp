#include "parcsr/products/reshaping_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FlagLabel, ListChosen, ListIdentity, CountWithDiagonal, CopyWithDiagonal> reshaping_kernels;
}
