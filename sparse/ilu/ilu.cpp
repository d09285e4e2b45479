#include "sparse/ilu/ilu.hpp"

#include "sparse/ilu/ilu_factor_kernels.hpp"
#include "sparse/ilu/ilu_solve_kernels.hpp"

namespace cairn {
namespace {

// Returns the inverses of D's blocks.
template <bool scalar>
Array<double> eliminate(Context& context, const BlockCsr& a, const Elimination& work, const Levels& levels) {
  Array<double> inverses(context, Count{a.rows} * a.shape.size());
  const double updates = a.mean_length() / 2 * a.shape.height;  // for each block on the left
  // A long row takes one lane longer than a launch takes.
  levels.run(context, EliminateRow<scalar>{work, levels.rows(), inverses}, 1, lanes_for(updates, 2),
             updates <= 6 ? narrow_level : 0);
  return inverses;
}

template <class Real>
BlockCsrOf<Real> store_triangle(Context& context, const BlockCsr& a, const CsrView& pattern, const Levels& levels,
                                const double* inverses, FirstIndex& overflow) {
  const Array<Index> lengths(context, a.rows + 1);
  launch(context, a.rows, MeasureTriangle{pattern, levels.rows(), lengths});
  auto triangle = BlockCsrOf<Real>::with_lengths(context, a.rows, a.shape, lengths);
  overflow.merge(reduce(context, a.rows * a.shape.height,
                        StoreTriangle<Real>{pattern, a.view(), levels.rows(), inverses, triangle.view()},
                        lanes_for(triangle.mean_length(), 4)));
  return triangle;
}

}  // namespace

template <class Real>
Ilu<Real>::Ilu(Context& context, const Csr& a, const IluSettings& settings)
    : rows_(a.rows), block_size_(settings.block_size), iterations_(settings.jacobi_iterations) {
  const int n = block_size_;
  if (rows_ % n != 0) {
    throw Error(Status::invalid_input, "a rank has ", rows_, " rows, which are no whole number of blocks of ", n);
  }
  if (rows_ == 0) return;
  const BlockCsr blocks = to_blocks(context, a, {n, n}, rows_ / n, Diagonal::always);
  const Array<Index> diagonals(context, blocks.rows);
  const Array<Index> upper_starts(context, blocks.rows);
  const Array<double> sizes(context, 2 * Count{rows_});
  const Array<Index> swaps(context, rows_);
  const Elimination work{blocks.view(), diagonals, upper_starts, sizes, sizes.data() + rows_, swaps};
  launch(context, blocks.rows, SurveyDiagonal{work});
  const CsrView left{blocks.offsets, diagonals, blocks.columns, nullptr};
  const CsrView right{upper_starts, blocks.offsets.data() + 1, blocks.columns, nullptr};

  const Levels levels(context, left, blocks.rows);
  const Array<double> inverses =
      n == 1 ? eliminate<true>(context, blocks, work, levels) : eliminate<false>(context, blocks, work, levels);

  if (iterations_ == 0) {
    lower_.levels = levels;
    upper_.levels = Levels(context, right, blocks.rows);
  }
  inverses_ = Array<Real>(context, inverses.size());
  FirstIndex overflow = reduce(context, rows_, StoreInverses<Real>{inverses, n, settings.scale, inverses_});
  lower_.blocks = store_triangle<Real>(context, blocks, left, lower_.levels, inverses, overflow);
  upper_.blocks = store_triangle<Real>(context, blocks, right, upper_.levels, nullptr, overflow);
  if (overflow.found()) {
    throw Error(Status::invalid_input, "the incomplete factorisation overflows in row ",
                settings.first_row + overflow.index);
  }
  for (int k = 0; k < (iterations_ == 0 ? 2 : iterations_ == 1 ? 3 : 4); ++k) work_[k] = Array<Real>(context, rows_);
}

template <class Real>
void Ilu<Real>::run(Context& context, const Real* r, Real* z, Real weight, Real* total) const {
  if (rows_ == 0) return;
  Real* const divided = iterations_ == 0 ? z : work_[2].data();
  substitute(context, lower_, r, work_[0], 0, nullptr);
  launch(context, rows_, DivideByPivots<Real>{inverses_, block_size_, work_[0], divided});
  substitute(context, upper_, divided, z, weight, total);
}

template <class Real>
void Ilu<Real>::substitute(Context& context, const Triangle& triangle, const Real* b, Real* x, Real weight,
                           Real* total) const {
  const BlockView<Real> view = triangle.blocks.view();
  const Shape shape = lanes_for(triangle.blocks.mean_length(), 4);
  if (iterations_ == 0) {
    const Substitute<Real> step{view, triangle.levels.rows(), b, x, x, weight, total};
    return triangle.levels.run(context, step, block_size_, shape);
  }
  const Real* former = b;
  for (int left = iterations_ - 1; left >= 0; --left) {
    Real* const next = left % 2 == 0 ? x : work_[3].data();
    const Substitute<Real> step{view, nullptr, b, former, next, weight, left == 0 ? total : nullptr};
    launch(context, rows_, RunLevel<Substitute<Real>>{step, 0}, shape);
    former = next;
  }
}

template class Ilu<float>;
template class Ilu<double>;

}  // namespace cairn
