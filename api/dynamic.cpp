#include "api/include/cairn/dynamic.h"

#include "api/solver_handle.hpp"
#include "api/typed_arrays.hpp"
#include "parcsr/operators/residual.hpp"
#include "sparse/dynamic/dynamic.hpp"

using namespace cairn;

namespace {
using AnyDynamic = std::variant<std::shared_ptr<DynamicMatrix<float>>, std::shared_ptr<DynamicMatrix<double>>>;
}

struct cairn_dynamic : Handle {
  static constexpr const char* kind = "matrix";

  AnyDynamic matrix;  // solvers share it
};

namespace {

static_assert(sizeof(cairn_edit) == sizeof(Edit));

template <class Pointer>
using NumberOf = typename std::decay_t<Pointer>::element_type::Number;

template <class Real>
AnyDynamic empty_matrix(Context& context, Index rows, Index columns) {
  return std::make_shared<DynamicMatrix<Real>>(context, rows, columns);
}

template <class Real>
class DynamicOperator final : public Operator, private AccurateResiduals {
 public:
  DynamicOperator(Context& context, std::shared_ptr<DynamicMatrix<Real>> matrix)
      : Operator(context, matrix->rows()), matrix_(std::move(matrix)) {
    if (matrix_->width() == rows()) return;
    throw Error(Status::invalid_input, "the matrix is not square: it has ", rows(), " rows and ", matrix_->width(),
                " columns");
  }

  void apply(const double* x, double* y) override {
    const Phase timed(context().timers(), "spmv", 0);
    matrix_->apply(x, y);
  }
  AccurateResiduals* accurate_residuals() override { return this; }

 private:
  std::vector<ResidualNorms> form_residuals(const ResidualRequest& request) override {
    return cairn::form_residuals(context(), matrix_->to_csr(), {}, {}, request);
  }

  std::shared_ptr<DynamicMatrix<Real>> matrix_;
};

struct CallerBatch {
  int64_t count;
  const int64_t* rows;
  const int64_t* columns;
  const void* values;
  int base;
};

// All edits are `same`, or else `edits` has one for each.
cairn_status edit(cairn_dynamic* matrix, std::optional<Edit> same, const cairn_edit* edits, const CallerBatch& given,
                  cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context&, CallerArrays& arrays, const auto& a) {
    using Real = NumberOf<decltype(a)>;
    EditBatch<Real> batch{arrays.indices(given.count, given.rows, given.columns, given.base)};
    if (same != Edit::erase) batch.values = arrays.input<Real>(given.values, given.count, "values");
    if (same) {
      batch.edit = *same;
    } else {
      batch.edits = arrays.input<Edit>(edits, given.count, "edits");
    }
    a->edit(batch);
  });
}

void require_one_rank(const Context& context) {
  if (context.ranks().alone()) return;
  throw Error(Status::invalid_input, "a dynamic matrix belongs to one rank, so solvers take it only in a context of ",
              "one rank, but this one has ", context.ranks().size());
}

}  // namespace

cairn_status cairn_dynamic_create(cairn_context* context, const char* type, int64_t rows, int64_t columns,
                                  cairn_dynamic** matrix) {
  return guard(context, [&](Context& on) {
    require_output(matrix, "matrix");
    const auto make = look_up<decltype(&empty_matrix<float>)>(
        "type", type, {{"float", empty_matrix<float>}, {"double", empty_matrix<double>}});
    *matrix = new cairn_dynamic{{*context}, make(on, checked_size(rows, "rows"), checked_size(columns, "columns"))};
  });
}

void cairn_dynamic_destroy(cairn_dynamic* matrix) { destroy(matrix); }

cairn_status cairn_dynamic_insert(cairn_dynamic* matrix, int64_t count, const int64_t* rows, const int64_t* columns,
                                  const void* values, int base, cairn_memory memory) {
  return edit(matrix, Edit::insert, nullptr, {count, rows, columns, values, base}, memory);
}

cairn_status cairn_dynamic_add(cairn_dynamic* matrix, int64_t count, const int64_t* rows, const int64_t* columns,
                               const void* values, int base, cairn_memory memory) {
  return edit(matrix, Edit::add, nullptr, {count, rows, columns, values, base}, memory);
}

cairn_status cairn_dynamic_set(cairn_dynamic* matrix, int64_t count, const int64_t* rows, const int64_t* columns,
                               const void* values, int base, cairn_memory memory) {
  return edit(matrix, Edit::set, nullptr, {count, rows, columns, values, base}, memory);
}

cairn_status cairn_dynamic_erase(cairn_dynamic* matrix, int64_t count, const int64_t* rows, const int64_t* columns,
                                 int base, cairn_memory memory) {
  return edit(matrix, Edit::erase, nullptr, {count, rows, columns, nullptr, base}, memory);
}

cairn_status cairn_dynamic_edit(cairn_dynamic* matrix, int64_t count, const cairn_edit* edits, const int64_t* rows,
                                const int64_t* columns, const void* values, int base, cairn_memory memory) {
  return edit(matrix, std::nullopt, edits, {count, rows, columns, values, base}, memory);
}

cairn_status cairn_dynamic_clear(cairn_dynamic* matrix) {
  return guard(matrix, [&](Context&) { std::visit([](const auto& a) { a->clear(); }, matrix->matrix); });
}

cairn_status cairn_dynamic_apply(const cairn_dynamic* matrix, const void* x, void* y, cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context&, CallerArrays& arrays, const auto& a) {
    const auto [in, out] = arrays.operands<NumberOf<decltype(a)>>(a->rows(), a->width(), x, y);
    a->apply(in, out);
  });
}

cairn_status cairn_dynamic_apply_transpose(const cairn_dynamic* matrix, const void* x, void* y, cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context&, CallerArrays& arrays, const auto& a) {
    const auto [in, out] = arrays.operands<NumberOf<decltype(a)>>(a->width(), a->rows(), x, y);
    a->apply_transposed(in, out);
  });
}

cairn_status cairn_dynamic_get_size(const cairn_dynamic* matrix, const char* name, int64_t* size) {
  return guard(matrix, [&](Context&) {
    const auto choose = [&](const auto& a) {
      return look_up<Count>("size", name, {{"rows", a->rows()}, {"columns", a->width()}, {"nonzeros", a->nonzeros()}});
    };
    *require(size, "size") = std::visit(choose, matrix->matrix);
  });
}

cairn_status cairn_dynamic_get_csr(const cairn_dynamic* matrix, int64_t* offsets, int64_t* columns, void* values,
                                   int base, cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context&, CallerArrays& arrays, const auto& a) {
    auto to = arrays.listing<NumberOf<decltype(a)>>(a->nonzeros(), columns, values, base);
    to.offsets = arrays.output<GlobalIndex>(offsets, a->rows() + 1, "offsets");
    a->list(to);
  });
}

cairn_status cairn_dynamic_to_matrix(const cairn_dynamic* matrix, cairn_matrix** copy) {
  return guard(matrix, [&](Context& on) {
    require_output(copy, "copy");
    require_one_rank(on);
    const Csr csr = std::visit([](const auto& a) { return a->to_csr(); }, matrix->matrix);
    *copy = new cairn_matrix(*matrix, split(on, {{on.ranks(), csr.rows}, {on.ranks(), csr.width}, csr, {}}));
  });
}

cairn_status cairn_solver_set_dynamic_operator(cairn_solver* solver, const cairn_dynamic* matrix) {
  return guard(solver, [&](Context& on) {
    if (matrix == nullptr) return solver->solver.set_operator(std::shared_ptr<Operator>());
    require_sibling(*solver, matrix, "matrix");
    require_one_rank(on);
    const auto wrap = [&](const auto& a) -> std::shared_ptr<Operator> {
      return std::make_shared<DynamicOperator<NumberOf<decltype(a)>>>(on, a);
    };
    solver->solver.set_operator(std::visit(wrap, matrix->matrix));
  });
}
