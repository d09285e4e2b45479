#include "amg/solve/coarse/dense_solver.hpp"

#include "amg/solve/coarse/dense_kernels.hpp"
#include "device/launch.hpp"

namespace cairn {

DenseSolver::DenseSolver(Context& context, const Csr& a, double scale)
    : size_(a.rows), inverse_(context, Count{size_} * size_) {
  if (size_ == 0) return;
  const Array<double> dense = zeros<double>(context, inverse_.size());
  launch(context, size_, SpreadRows{a.view(), size_, dense}, {32});
  launch(context, 1, InvertDense{dense, size_, scale, inverse_}, {1024, InvertDense::scratch_bytes(size_)});
}

template <class Item>
void DenseSolver::solve(Context& context, const Item* b, Item* x) const {
  launch(context, size_, ApplyDense<Item>{inverse_, size_, b, x}, {32});
}

template void DenseSolver::solve(Context&, const float*, float*) const;
template void DenseSolver::solve(Context&, const double*, double*) const;
template void DenseSolver::solve(Context&, const Batch<float>*, Batch<float>*) const;
template void DenseSolver::solve(Context&, const Batch<double>*, Batch<double>*) const;

}  // namespace cairn
