#include "preconditioners/split/schur_complement.hpp"

#include "parcsr/filter.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/vector_arithmetic_kernels.hpp"
#include "parcsr/vector_kernels.hpp"
#include "preconditioners/split/split_kernels.hpp"

namespace cairn {
namespace {

class Elimination {
 public:
  Elimination(Context& context, const JoinedCsr& a, const Fields& fields, SchurComplement choice)
      : context_(context), a_(a), fields_(fields), choice_(choice) {}

  // For each field in turn.
  Grid complement(int field) const {
    const JoinedCsr rows = rows_of(context_, a_, fields_.selections[field]);
    Grid own = make_grid(context_, columns_of(context_, rows, fields_.selections[field]));
    if (!has_whole_ && !has_diagonal_) return own;
    JoinedCsr matrix = has_whole_ ? multiply(context_, rows, extension(field, whole_pivots_, true)) : own.a;
    if (has_diagonal_) {
      const JoinedCsr term = multiply(context_, rows, extension(field, diagonal_pivots_, false));
      matrix = plus_diagonal(context_, matrix, make_grid(context_, term).diagonals);
    }
    Grid with_terms = make_grid(context_, matrix);
    // In a definite system the terms weaken the diagonal, and rough ones can cancel it.
    const bool weakens = choice_ == SchurComplement::automatic && square(with_terms.diagonals) < square(own.diagonals);
    return weakens ? own : with_terms;
  }

  void eliminate(int field, const Grid& matrix, FieldKind kind) {
    if (choice_ == SchurComplement::none) return;
    const bool whole = choice_ == SchurComplement::automatic ? !kind.diffusive : choice_ == SchurComplement::product;
    Array<double>& pivots = whole ? whole_pivots_ : diagonal_pivots_;
    if (!std::exchange(whole ? has_whole_ : has_diagonal_, true)) pivots = zeros<double>(context_, a_.local.rows);
    launch(context_, matrix.rows(), PutField{fields_.selections[field].places, 1, matrix.diagonals, false, pivots});
  }

 private:
  double square(const Array<double>& x) const {
    return context_.ranks().sum(reduce(context_, static_cast<Index>(x.size()), Dot{x, x}));
  }

  // From a field's unknowns to those that the pivots eliminate, and to its own if `with_itself`.
  JoinedCsr extension(int field, const Array<double>& pivots, bool with_itself) const {
    JoinedCsr weights = filter(context_, a_, EliminatedBy{fields_.labels, field, pivots});
    if (with_itself) {
      const Array<double> ones(context_, a_.local.rows);
      launch(context_, a_.local.rows, FillWith{1, ones});
      weights = plus_diagonal(context_, weights, ones);
    }
    return columns_of(context_, weights, fields_.selections[field]);
  }

  Context& context_;
  const JoinedCsr& a_;
  const Fields& fields_;
  SchurComplement choice_;
  bool has_whole_ = false, has_diagonal_ = false;
  Array<double> whole_pivots_, diagonal_pivots_;  // for each row of A; 0 where it is not eliminated in that way
};

Grid callers_matrix(Context& context, const Inputs& inputs, const Partition& rows, double sign) {
  JoinedCsr given = matrix_input(context, inputs, "schur_matrix", rows, "unknowns of the last field");
  if (given.columns.global_size() != rows.global_size()) {
    throw Error(Status::invalid_input, "the input 'schur_matrix' is not square: it has ", rows.global_size(),
                " rows and ", given.columns.global_size(), " columns");
  }
  const JoinedCsr identity = identity_between(context, given.columns, rows);
  if (kind_of(context, make_grid(context, multiply(context, given, identity))).sign * sign < 0) {
    launch(context, identity.local.rows, FillWith{-1, identity.local.values});
  }
  return make_grid(context, multiply(context, given, identity));
}

}  // namespace

std::vector<FieldMatrix> field_matrices(Context& context, const JoinedCsr& a, const Fields& fields,
                                        SchurComplement choice, const Inputs& inputs) {
  const Phase phase(context.timers(), "fields");
  Elimination elimination(context, a, fields, choice);
  std::vector<FieldMatrix> matrices;
  for (const int field : Range{0, fields.count()}) {
    Grid grid = elimination.complement(field);
    const bool last = field + 1 == fields.count();
    if (last && inputs.has("schur_matrix")) {
      const double sign = kind_of(context, grid).sign;
      grid = callers_matrix(context, inputs, grid.a.rows, sign != 0 ? sign : -matrices.front().kind.sign);
    }
    matrices.push_back({split(context, grid.a), kind_of(context, grid)});
    if (!last) elimination.eliminate(field, grid, matrices.back().kind);
  }
  return matrices;
}

}  // namespace cairn
