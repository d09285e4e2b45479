#include "amg/solve/dense_solver.hpp"

#include "amg/solve/dense_kernels.hpp"
#include "device/launch.hpp"

namespace cairn {

DenseSolver::DenseSolver(Context& context, const JoinedCsr& a, double scale)
    : rows_(a.rows),
      owners_(rows_.owners(context.ranks(), a.local.rows > 0 ? rows_.all() : IndexRange{})),
      size_(static_cast<Index>(a.rows.global_size())),
      inverse_(context, Count{a.local.rows} * size_),
      whole_b_(context, Count{size_} * most_columns) {
  if (a.local.rows == 0) return;
  const Array<double> own = zeros<double>(context, inverse_.size());
  launch(context, a.local.rows, SpreadRows{a.local.view(), numbering(a.columns, a.column_map), size_, own}, {32});
  const Array<double> whole(context, Count{size_} * size_);
  const Range own_rows{static_cast<Index>(rows_.first()), static_cast<Index>(rows_.end())};
  launch(context, 1, InvertDense{gather(context, own.data(), size_, whole.data()), size_, own_rows, scale, inverse_},
         {1024, InvertDense::scratch_bytes(size_)});
}

template <class T>
const T* DenseSolver::gather(Context& context, const T* own, Index width, T* whole) const {
  if (rows_.local_size() == size_) return own;
  const Count own_count = Count{rows_.local_size()} * width;
  std::vector<Segment> sends;
  std::vector<Segment> receives;
  for (const auto& [rank, first, count] : owners_) {
    if (rank == context.ranks().rank()) continue;
    sends.push_back({rank, 0, own_count});
    receives.push_back({rank, first * width, count * width});
  }
  Route(sends, receives).send(context, own, whole);
  copy(context, own, own_count, whole + rows_.first() * width);
  return whole;
}

template <class Item>
void DenseSolver::solve(Context& context, const Item* b, Item* x) const {
  if (rows_.local_size() == 0) return;
  const Item* const whole = gather(context, b, 1, reinterpret_cast<Item*>(whole_b_.data()));
  launch(context, rows_.local_size(), ApplyDense<Item>{inverse_, size_, whole, x}, {32});
}

template void DenseSolver::solve(Context&, const float*, float*) const;
template void DenseSolver::solve(Context&, const double*, double*) const;
template void DenseSolver::solve(Context&, const Batch<float>*, Batch<float>*) const;
template void DenseSolver::solve(Context&, const Batch<double>*, Batch<double>*) const;

}  // namespace cairn
