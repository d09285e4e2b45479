#include "krylov/floating_parts.hpp"

#include <cmath>

#include "device/scan.hpp"
#include "krylov/floating_parts_kernels.hpp"
#include "parcsr/exchange/halo.hpp"
#include "parcsr/vector.hpp"
#include "parcsr/vector_arithmetic_kernels.hpp"

namespace cairn {
namespace {

// Each rank's own connected pieces, which ghosts tie to those of others.
class Pieces {
 public:
  Pieces(Context& context, const JoinedCsr& a)
      : context_(context),
        halo_(context, a.columns, a.column_map),
        roots_(context, halo_.joined_size()),
        labels_(context, halo_.joined_size()) {
    const Index rows = halo_.owned();
    const Array<Index> parents(context, halo_.joined_size());
    const Array<Index> anchors(context, rows);
    const Index longest = reduce(context, halo_.joined_size(), PlantForest{a.local.view(), rows, {parents}}).value;
    launch(context, rows, JoinNeighbours{a.local.view(), rows, {parents}, anchors}, lanes_for(longest, 256));
    launch(context, halo_.joined_size(), FindRoots{{parents}, a.rows.first(), rows, roots_, labels_});
    launch(context, rows, AnchorParts{roots_, anchors, labels_});
  }

  PartLabel* labels() const { return labels_; }

  // Gives each row the lowest label among the roots of its part.
  void spread_labels() const {
    const Index rows = halo_.owned();
    const LowerLabels lower{roots_ + rows, labels_ + rows, rows, labels_};
    do {
      launch(context_, rows, TakeRootsLabel{roots_, labels_});
      halo_.gather(context_, labels_.data());
    } while (context_.ranks().any(reduce(context_, halo_.ghosts(), lower) > 0));
  }

 private:
  Context& context_;
  Halo halo_;
  Array<Index> roots_;
  Array<PartLabel> labels_;
};

}  // namespace

FloatingParts::FloatingParts(Context& context, const JoinedCsr& a) : context_(context), rows_(a.local.rows) {
  const Pieces pieces(context, a);
  pieces.spread_labels();
  const Array<Index> before(context, rows_ + 1);
  launch(context, rows_ + 1, FlagFirstRows{pieces.labels(), a.rows.first(), rows_, before});
  const Partition parts(context.ranks(), scan_and_sum(context, before));
  count_ = checked_index(parts.global_size(), "connected parts");
  if (count_ == 0) return;
  launch(context, rows_, NumberParts{before, parts.first(), pieces.labels()});
  pieces.spread_labels();

  part_of_ = Array<Index>(context, rows_);
  members_ = Array<Index>(context, rows_);
  ones_ = Array<double>(context, rows_);
  starts_ = Array<Index>(context, count_ + 1);
  const Array<std::uint64_t> keys(context, rows_);
  launch(context, rows_, ListParts{pieces.labels(), count_, part_of_, members_, keys, ones_});
  context.runtime().sort(context, keys, members_, rows_, std::ilogb(count_) + 1);
  launch(context, count_ + 1, FindPartStarts{keys, rows_, starts_});
  summation_ = loose_product(context, {starts_, starts_ + 1}, count_, rows_, rows_);
  sizes_ = sums(ones_);
}

Array<double> FloatingParts::sums(const double* v) const {
  Array<double> sums(context_, count_);
  summation_.apply(context_, LooseRows<double>{{starts_, starts_ + 1}, members_, ones_}, 1.0, v, 0.0, sums.data());
  sum_over_ranks(context_, sums, count_);
  return sums;
}

void FloatingParts::set_sums(double* v, const double* wanted) const {
  launch(context_, rows_, ShiftParts{part_of_, count_, sizes_, sums(v), wanted, v});
}

void FloatingParts::scale_in(double* v, double factor) const {
  const Array<double> excess = sums(v);
  launch(context_, count_, CombineVectors{0, excess, 1 - factor, excess});
  launch(context_, rows_, ShiftParts{part_of_, count_, sizes_, excess, nullptr, v});
}

double FloatingParts::remove_from(double* v) const {
  const Array<double> found = sums(v);
  launch(context_, rows_, ShiftParts{part_of_, count_, sizes_, found, nullptr, v});
  return std::sqrt(reduce(context_, count_, SquareMeans{sizes_, found}));
}

}  // namespace cairn
