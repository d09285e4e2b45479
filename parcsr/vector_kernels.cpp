#include "parcsr/vector_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<Dot, SurveyVector> vector_kernels;
}
