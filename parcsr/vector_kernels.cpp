#include "parcsr/vector_kernels.hpp"
#include "device/instantiate.hpp"
#include "parcsr/vector_arithmetic_kernels.hpp"

namespace cairn {
const Instantiate<Dot, SurveyVector, FillWith, CombineVectors> vector_kernels;
}
