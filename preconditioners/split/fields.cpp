#include "preconditioners/split/fields.hpp"

#include <array>

#include "amg/setup/components.hpp"
#include "options/names.hpp"
#include "preconditioners/split/split_kernels.hpp"

namespace cairn {
namespace {

std::array<Count, 4> count_diagonals(Context& context, const Grid& grid) {
  const DiagonalCensus own = reduce(context, grid.rows(), CountDiagonals{grid.diagonals, grid.sums, grid.magnitudes});
  std::array<Count, 4> counts{own.positive, own.negative, own.zero, own.balanced};
  context.ranks().all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
  return counts;
}

Array<Index> label_by_diagonal(Context& context, const Grid& grid) {
  const auto [positive, negative, zero, balanced] = count_diagonals(context, grid);
  if (zero == 0 && (positive == 0 || negative == 0)) {
    throw Error(Status::invalid_input, "a split needs two fields, but the diagonal has no zero and only one sign; ",
                "give components, or set unknowns_per_node");
  }
  // Beside zeros, a few rows of the other sign are boundary conditions.
  const bool few = std::min(positive, negative) < zero;
  const double second_sign = few ? 0 : (negative <= positive ? -1 : 1);
  Array<Index> labels(context, grid.rows());
  launch(context, grid.rows(), LabelByDiagonal{grid.diagonals, second_sign, labels});
  return labels;
}

}  // namespace

Fields find_fields(Context& context, const Grid& grid, const Hints& hints, int unknowns_per_node) {
  const int components = component_count(hints, unknowns_per_node);
  const Array<Index> labels =
      components > 1 ? components_of(context, grid.a.rows, unknowns_per_node, hints) : label_by_diagonal(context, grid);
  Fields fields{grid.halo.with_ghosts(context, labels), {}};
  for (const int field : Range{0, larger(components, 2)}) {
    if (fields.selections.emplace_back(select(context, grid.a.rows, labels, field)).chosen().global_size() > 0)
      continue;
    throw Error(Status::invalid_input, field_name(field), " has no unknown",
                components > 1 ? "; number the components from 0 without gaps" : ", since all diagonals are zero");
  }
  return fields;
}

Fields with_ghosts_of(Context& context, const JoinedCsr& matrix, Fields fields) {
  fields.labels = Halo(context, matrix.columns, matrix.column_map).with_ghosts(context, fields.labels);
  return fields;
}

FieldKind kind_of(Context& context, const Grid& grid) {
  const auto [positive, negative, zero, balanced] = count_diagonals(context, grid);
  return {positive + negative == 0 ? 0 : (positive >= negative ? 1.0 : -1.0),
          4 * balanced > positive + negative + zero};
}

}  // namespace cairn
