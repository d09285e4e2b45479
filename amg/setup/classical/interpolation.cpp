#include "amg/setup/classical/interpolation.hpp"

#include "amg/setup/classical/interpolation_kernels.hpp"
#include "amg/setup/pattern.hpp"
#include "parcsr/exchange/ghost_rows.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/products/truncation.hpp"
#include "sparse/product/row_builder.hpp"

namespace cairn {

bool Truncation::fused() const {
  return rule.keeps_all() || (path == TruncationPath::automatic && rule.max_entries > 0 &&
                              rule.max_entries <= most_entries_of_fused_truncation);
}

CoarseNeighbours coarse_neighbours(Context& context, const Grid& grid, Strength strength, const Splitting& splitting,
                                   EntryForm form) {
  const Csr& a = grid.a.local;
  const Array<Index> lengths(context, a.rows + 1);
  launch(context, a.rows, CountCoarseNeighbours{strength.graph.view(), splitting.coarse_of, lengths},
         strength.shape(context));
  strength = {strength.cutoffs, {}, {}};  // the graph makes room for B
  const Csr b = Csr::with_lengths(context, splitting.width(), lengths, form);
  const Array<double> inverse_sums(context, grid.halo.joined_size());
  launch(context, a.rows, ListCoarseNeighbours{a, strength.cutoffs, splitting.coarse_of, b, inverse_sums},
         lanes_for(a.mean_length(), 8));
  return {{grid.a.rows, splitting.coarse, b, splitting.coarse_ghosts}, inverse_sums};
}

JoinedCsr Interpolator::build(const JoinedCsr& b, const Index* coarse_of, Interpolation kind, double* inverse_sums,
                              const std::optional<Csr>& ghost_rows) const {
  const Csr& a = grid_.a.local;
  JoinedCsr terms;
  const auto fetch_terms = [&] { terms = with_ghost_rows(context_, b, grid_.halo); };
  if (kind == Interpolation::direct) {
    fetch_terms();
  } else {
    grid_.halo.gather_after(context_, inverse_sums, fetch_terms);
  }
  const auto formula = [&](auto mirror) {
    return InterpolationRow<decltype(mirror)>{a,         grid_.facts(), cutoffs_, terms.local,
                                              coarse_of, inverse_sums,  mirror,   kind == Interpolation::extended_i};
  };
  const bool fused = truncation_.fused();
  const RowPlan plan{a.rows,
                     terms.local.width,
                     0,
                     lanes_for(a.mean_length(), 4).lanes,
                     fused ? truncation_.rule : TruncationRule{},
                     column_order(context_, terms.columns, terms.column_map),
                     0,
                     fused ? form_ : EntryForm::plain};
  const Csr local = [&] {
    if (kind == Interpolation::classical) return build_rows(context_, plan, ClassicalRow{formula(OwnRows{})});
    const OwnRows own{ghost_rows ? a : AnyCsrView()};
    if (!ghost_rows || ghost_rows->rows == 0) return build_rows(context_, plan, formula(own));
    return build_rows(context_, plan, formula(OwnAndGhostRows{own, {*ghost_rows}, a.rows}));
  }();
  JoinedCsr p{b.rows, b.columns, local, terms.column_map};
  if (!fused) return truncate(context_, p, truncation_.rule, truncation_.path);
  drop_unused_ghosts(context_, p);
  return p;
}

JoinedCsr Interpolator::direct(const Splitting& splitting) const {
  return smooth(splitting, injection(context_, grid_, splitting));
}

JoinedCsr Interpolator::smooth(const Splitting& splitting, const JoinedCsr& p) const {
  return build(p, splitting.coarse_of);
}

JoinedCsr Interpolator::extended_i(const Splitting& splitting, const CoarseNeighbours& neighbours,
                                   bool symmetric) const {
  std::optional<Csr> ghost_rows;
  if (!symmetric) ghost_rows = fetch_ghost_rows(context_, grid_.a, grid_.halo).rows;
  return build(neighbours.rows, splitting.coarse_of, Interpolation::extended_i, neighbours.inverse_sums, ghost_rows);
}

JoinedCsr Interpolator::extended(const Splitting& splitting, const CoarseNeighbours& neighbours) const {
  return build(neighbours.rows, splitting.coarse_of, Interpolation::extended, neighbours.inverse_sums);
}

JoinedCsr Interpolator::classical(const Splitting& splitting, const CoarseNeighbours& neighbours) const {
  return completed(build(neighbours.rows, splitting.coarse_of, Interpolation::classical, neighbours.inverse_sums));
}

JoinedCsr Interpolator::one_point(const Splitting& splitting) const {
  JoinedCsr p = Interpolator(context_, grid_, cutoffs_, {{0, 1}}).multipass(splitting);
  set_to_ones(context_, p.local);
  return p;
}

JoinedCsr Interpolator::multipass(const Splitting& splitting) const { return completed(direct(splitting)); }

JoinedCsr Interpolator::completed(JoinedCsr p) const {
  for (Count waiting = grid_.a.rows.global_size();;) {
    const Count left = context_.ranks().sum(reduce(context_, grid_.rows(), CountEmptyRows{p.local, cutoffs_}));
    if (left == 0 || left == waiting) return p;
    waiting = left;
    p = build(p, nullptr);
  }
}

JoinedCsr compose(Context& context, const JoinedCsr& first, const JoinedCsr& second, Truncation truncation) {
  if (truncation.fused()) return multiply_truncated(context, first, second, truncation.rule);
  return truncate(context, multiply(context, first, second), truncation.rule, truncation.path);
}

}  // namespace cairn
