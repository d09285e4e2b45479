#include "api/handles.hpp"
#include "parcsr/assembly/assembly.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "parcsr/assembly/real_form.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/products/truncation.hpp"

using namespace cairn;

cairn_matrix::cairn_matrix(const Handle& sibling, const ParCsr& entries)
    : cairn_matrix(sibling, entries, ValuePlan::in_global_order(entries)) {}

cairn_matrix::cairn_matrix(const Handle& sibling, const ParCsr& entries, ValuePlan value_plan)
    : Handle(sibling),
      matrix(std::make_shared<ParCsr>(entries)),
      plan(std::move(value_plan)),
      nonzeros(context().ranks().sum<Count>(local_nonzeros(entries))) {}

namespace {

template <class Input>
cairn_status create(cairn_context* context, Assembly (*assemble)(Context&, const InputLayout&, const Input&),
                    InputLayout layout, cairn_memory memory, const Input& input, cairn_matrix** matrix) {
  return collective(context, [&](Context& on) {
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      layout.memory = checked_memory(memory);
    });
    const Assembly assembly = assemble(on, layout, input);
    finish_with(on, layout.memory);
    *matrix = new cairn_matrix(*context, assembly.matrix, assembly.plan);
  });
}

// Collective.
cairn_matrix* new_matrix(const Handle& sibling, const JoinedCsr& entries) {
  ParCsr matrix;
  sibling.context().ranks().together([&] { matrix = split(sibling.context(), entries); });
  return new cairn_matrix(sibling, matrix);
}

void require_size(const cairn_vector& vector, const char* name, const Partition& partition, const char* what) {
  if (vector.values.size() != partition.local_size()) {
    throw Error(Status::invalid_input, "the vector ", name, " has ", vector.values.size(),
                " local entries, but the matrix has ", partition.local_size(), " local ", what);
  }
}

}  // namespace

cairn_status cairn_matrix_create_csr(cairn_context* context, int64_t local_rows, int64_t local_columns,
                                     const int64_t* offsets, const int64_t* columns, const double* values, int base,
                                     cairn_memory memory, cairn_matrix** matrix) {
  return create(context, assemble_csr, {local_rows, local_columns, base}, memory, CsrInput{offsets, columns, values},
                matrix);
}

cairn_status cairn_matrix_create_coo(cairn_context* context, int64_t local_rows, int64_t local_columns, int64_t count,
                                     const int64_t* rows, const int64_t* columns, const double* values, int base,
                                     cairn_memory memory, cairn_matrix** matrix) {
  return create(context, assemble_coo, {local_rows, local_columns, base}, memory,
                CooInput{count, rows, columns, values}, matrix);
}

void cairn_matrix_destroy(cairn_matrix* matrix) { destroy(matrix); }

cairn_status cairn_matrix_set_values(cairn_matrix* matrix, const double* values, cairn_memory memory) {
  return collective(matrix, [&](Context& on) {
    Memory place{};
    on.ranks().together([&] { place = checked_memory(memory); });
    const ParCsr changed = matrix->plan.with_new_values(on, *matrix->matrix, values, place);
    finish_with(on, place);
    *matrix->matrix = changed;
  });
}

cairn_status cairn_matrix_create_complex(const cairn_matrix* real, const cairn_matrix* imaginary,
                                         cairn_matrix** matrix) {
  return collective(real, [&](Context& on) {
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      require_sibling(*real, imaginary, "imaginary");
    });
    *matrix = new cairn_matrix(*real, real_form(on, *real->matrix, *imaginary->matrix));
    (*matrix)->is_complex = true;
  });
}

cairn_status cairn_matrix_get_size(const cairn_matrix* matrix, const char* name, int64_t* size) {
  return guard(matrix, [&](Context&) {
    const ParCsr& a = *matrix->matrix;
    *require(size, "size") = look_up<Count>("size", name,
                                            {{"rows", a.rows.global_size()},
                                             {"columns", a.columns.global_size()},
                                             {"nonzeros", matrix->nonzeros},
                                             {"local_rows", a.rows.local_size()},
                                             {"local_columns", a.columns.local_size()},
                                             {"local_nonzeros", local_nonzeros(a)},
                                             {"first_row", a.rows.first()},
                                             {"first_column", a.columns.first()},
                                             {"block_size", matrix->block_size},
                                             {"complex", matrix->is_complex ? 1 : 0},
                                             {"ghost_columns", a.column_map.size()}});
  });
}

cairn_status cairn_matrix_get_csr(const cairn_matrix* matrix, int64_t* offsets, int64_t* columns, double* values,
                                  int base, cairn_memory memory) {
  return guard(matrix, [&](Context& on) {
    const ParCsr& a = *matrix->matrix;
    const Memory place = checked_memory(memory);
    require_base(base);
    if (a.rows.local_size() == 0 && offsets == nullptr) return;
    require_array(offsets, a.rows.local_size() + 1, "offsets");
    require_array(columns, local_nonzeros(a), "columns");
    require_array(values, local_nonzeros(a), "values");
    const GlobalCsr global = to_global_order(on, a, base);
    copy_to_caller(on, global.offsets, offsets, place);
    copy_to_caller(on, global.columns, columns, place);
    copy_to_caller(on, global.values, values, place);
    finish_with(on, place);
  });
}

cairn_status cairn_matrix_apply(const cairn_matrix* matrix, const cairn_vector* x, cairn_vector* y) {
  return collective(matrix, [&](Context& on) {
    const ParCsr& a = *matrix->matrix;
    on.ranks().together([&] {
      require_vectors(*matrix, x, "x", y, "y");
      require_size(*x, "x", a.columns, "columns");
      require_size(*y, "y", a.rows, "rows");
    });
    if (matrix->shared->options.provider == Provider::vendor) {
      multiply(on, a, x->values, y->values, Provider::vendor);
    } else {
      matrix->product.multiply(on, a, x->values, y->values);
    }
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_matrix_transpose(const cairn_matrix* matrix, cairn_matrix** transpose) {
  return collective(matrix, [&](Context& on) {
    on.ranks().together([&] { require_output(transpose, "transpose"); });
    *transpose = new_matrix(*matrix, cairn::transpose(on, join(*matrix->matrix)));
  });
}

cairn_status cairn_matrix_multiply(const cairn_matrix* left, const cairn_matrix* right, cairn_matrix** product) {
  return collective(left, [&](Context& on) {
    on.ranks().together([&] {
      require_output(product, "product");
      require_sibling(*left, right, "right");
    });
    const JoinedCsr a = join(*left->matrix);
    const JoinedCsr b = join(*right->matrix);
    *product = new_matrix(*left, multiply(on, a, b, left->shared->options.provider));
  });
}

cairn_status cairn_matrix_truncate(cairn_matrix* matrix, double factor, int max_entries) {
  return collective(matrix, [&](Context& on) {
    ParCsr kept;
    on.ranks().together([&] {
      kept = truncate(on, *matrix->matrix, {factor, max_entries}, matrix->shared->options.truncation_path);
    });
    matrix->nonzeros = on.ranks().sum<Count>(local_nonzeros(kept));
    matrix->plan = ValuePlan::in_global_order(kept);
    *matrix->matrix = kept;
  });
}
