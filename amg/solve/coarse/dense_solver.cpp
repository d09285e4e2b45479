#include "amg/solve/coarse/dense_solver.hpp"

#include <utility>

#include "amg/solve/coarse/panel_kernels.hpp"
#include "device/launch.hpp"

namespace cairn {
namespace {

void invert_by_panels(Context& context, const UnitScaling& scaling, double* inverse) {
  const Index size = scaling.size, elements = size * size;
  const Array<double> columns(context, 2 * Count{elements});
  const Array<Index> places(context, 2 * Count{size});
  PartlyInverted before{columns, places}, after{columns + elements, places + size};
  launch(context, elements, ScaleForPanels{scaling, before});
  for (const Index first : Range{0, size, EliminatePanel::panel}) {
    launch(context, divide_up(size, EliminatePanel::strip), EliminatePanel{scaling, first, before, after},
           {size, sizeof(EliminatePanel::Board)});
    std::swap(before, after);
  }
  launch(context, elements, UnscaleFromPanels{scaling, before, inverse});
}

}  // namespace

DenseSolver::DenseSolver(Context& context, const Csr& a, double scale)
    : size_(a.rows), inverse_(context, Count{size_} * size_) {
  if (size_ == 0) return;
  const Array<double> dense = zeros<double>(context, inverse_.size());
  launch(context, size_, SpreadRows{a.view(), size_, dense}, {32});
  const UnitScaling scaling{dense, size_, scale};
  if (context.limits().has_warps() && size_ <= smaller(context.limits().group_lanes, EliminatePanel::most_rows)) {
    invert_by_panels(context, scaling, inverse_);
  } else {
    launch(context, 1, InvertDense{scaling, inverse_}, {1024, InvertDense::scratch_bytes(size_)});
  }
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
