#include "device/instantiate.hpp"
#include "parcsr/vector_kernels.hpp"

namespace cairn {
const Instantiate<Dot, SurveyVector> vector_kernels;
}
