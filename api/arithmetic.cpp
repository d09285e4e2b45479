#include "api/include/cairn/arithmetic.h"

#include "api/handles.hpp"
#include "device/launch.hpp"
#include "parcsr/vector_arithmetic_kernels.hpp"
#include "parcsr/vector_kernels.hpp"

using namespace cairn;

namespace {

Index common_size(const cairn_vector* x, const cairn_vector& y) {
  require_sibling(y, x, "x");
  if (x->values.size() != y.values.size()) {
    throw Error(Status::invalid_input, "the vectors x and y have ", x->values.size(), " and ", y.values.size(),
                " local entries");
  }
  return static_cast<Index>(y.values.size());
}

}  // namespace

cairn_status cairn_vector_fill(cairn_vector* vector, double value) {
  return guard(vector, [&](Context& on) {
    launch(on, static_cast<Index>(vector->values.size()), FillWith{value, vector->values});
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_vector_combine(double alpha, const cairn_vector* x, double beta, cairn_vector* y) {
  return guard(y, [&](Context& on) {
    const Index size = common_size(x, *y);
    if (x->values.data() != y->values.data()) require_vectors(*y, x, "x", y, "y");
    launch(on, size, CombineVectors{alpha, x->values, beta, y->values});
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_vector_dot(const cairn_vector* x, const cairn_vector* y, double* product) {
  return collective(y, [&](Context& on) {
    const Index size = common_size(x, *y);
    double& result = *require(product, "product");
    result = on.ranks().sum(reduce(on, size, Dot{x->values, y->values}));
  });
}
