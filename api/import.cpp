#include "api/include/cairn/import.h"

#include "api/handles.hpp"
#include "device/pointers.hpp"
#include "parcsr/assembly/assembly.hpp"
#include "parcsr/assembly/comparison.hpp"
#include "parcsr/assembly/loan.hpp"

using namespace cairn;

namespace {

NumberType checked_type(cairn_type type, const char* name) {
  if (type < CAIRN_INT32 || type > CAIRN_DOUBLE) {
    throw Error(Status::invalid_input, "the type of '", name, "' is none of those of cairn_type");
  }
  return static_cast<NumberType>(type);
}

// A null pointer stands for an array without elements.
TypedArray typed(const cairn_array* array, const char* name) {
  if (array == nullptr) return {};
  return {array->data, checked_type(array->type, name), checked_memory(array->memory)};
}

TypedCsr typed(const cairn_csr* csr) {
  if (csr == nullptr) return {};
  return {typed(&csr->offsets, "offsets"), typed(&csr->columns, "columns"), typed(&csr->values, "values")};
}

// `read` makes a RowInput of the caller's arguments.
template <class Read>
cairn_status create(cairn_context* context, const cairn_layout* layout, cairn_matrix** matrix, const Read& read) {
  return collective(context, [&](Context& on) {
    RowInput input;
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      input = read();
      input.block_size = require(layout, "layout")->block_size;
      input.blocks_by_column = layout->block_order == CAIRN_BLOCKS_BY_COLUMN;
      if (!input.blocks_by_column && layout->block_order != CAIRN_BLOCKS_BY_ROW) {
        throw Error(Status::invalid_input, "block_order must be CAIRN_BLOCKS_BY_ROW or CAIRN_BLOCKS_BY_COLUMN");
      }
    });
    const Assembly assembly = assemble_rows(on, {layout->local_rows, layout->local_columns, layout->base}, input);
    on.runtime().synchronize();
    *matrix = new cairn_matrix(*context, assembly.matrix, assembly.plan);
    (*matrix)->block_size = input.block_size;
  });
}

}  // namespace

cairn_status cairn_matrix_import_csr(cairn_context* context, const cairn_layout* layout, const cairn_csr* rows,
                                     cairn_matrix** matrix) {
  return create(context, layout, matrix, [&] { return RowInput{typed(rows)}; });
}

cairn_status cairn_matrix_import_split(cairn_context* context, const cairn_layout* layout, const cairn_csr* diag,
                                       const cairn_csr* offd, int64_t ghosts, const cairn_array* column_map,
                                       cairn_matrix** matrix) {
  return create(context, layout, matrix, [&] {
    return RowInput{typed(diag),
                    ghosts == 0 ? OffdInput{} : OffdInput{typed(offd), ghosts, typed(column_map, "column_map")}};
  });
}

cairn_status cairn_matrix_import_values(cairn_matrix* matrix, const cairn_array* values,
                                        const cairn_array* offd_values) {
  return collective(matrix, [&](Context& on) {
    CallerValues given;
    on.ranks().together([&] {
      given.values = typed(values, "values");
      if (matrix->plan.offd_count > 0) given.offd_values = typed(offd_values, "offd_values");
    });
    const ParCsr changed = matrix->plan.with_new_values(on, *matrix->matrix, given);
    on.runtime().synchronize();
    *matrix->matrix = changed;
  });
}

cairn_status cairn_matrix_borrow_csr(cairn_context* context, const cairn_layout* layout, const cairn_csr* rows,
                                     int64_t ghosts, const cairn_array* column_map, cairn_matrix** matrix) {
  return collective(context, [&](Context& on) {
    TypedCsr entries;
    TypedArray map;
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      if (require(layout, "layout")->block_size != 1) {
        throw Error(Status::invalid_input, "lent arrays must have the block size 1, not ", layout->block_size);
      }
      entries = typed(rows);
      if (ghosts != 0) map = typed(column_map, "column_map");
    });
    const ParCsr lent =
        borrow_matrix(on, {layout->local_rows, layout->local_columns, layout->base}, entries, ghosts, map);
    on.runtime().synchronize();
    *matrix = new cairn_matrix(*context, lent);
    (*matrix)->plan.lent = true;
  });
}

cairn_status cairn_matrix_borrow_values(cairn_matrix* matrix, const cairn_array* values) {
  return collective(matrix, [&](Context& on) {
    TypedArray given;
    on.ranks().together([&] {
      if (!matrix->plan.lent) {
        throw Error(Status::invalid_input, "only a matrix whose pattern is that of cairn_matrix_borrow_csr can borrow ",
                    "values; cairn_matrix_import_values serves any");
      }
      given = typed(values, "values");
    });
    *matrix->matrix = borrow_values(on, *matrix->matrix, given);
  });
}

cairn_status cairn_matrix_assign(cairn_matrix* matrix, const cairn_matrix* source, cairn_change* change) {
  return collective(matrix, [&](Context& on) {
    on.ranks().together([&] { require_sibling(*matrix, source, "source"); });
    ParCsr& own = *matrix->matrix;
    const ParCsr& given = *source->matrix;
    if (!(own.rows == given.rows && own.columns == given.columns)) {
      throw Error(Status::invalid_input, "the two matrices differ in their sizes, or in how those are dealt to ranks");
    }
    ValuePlan plan = source->plan;
    const Difference difference = difference_between(on, own, given);
    // Solvers know the arrays that have not changed, and spare the work that rests on those alone.
    if (difference == Difference::pattern) {
      own = given;
    } else if (difference == Difference::values) {
      own.diag.values = given.diag.values;
      own.offd.values = given.offd.values;
    }
    matrix->plan = std::move(plan);
    matrix->nonzeros = source->nonzeros;
    matrix->block_size = source->block_size;
    matrix->is_complex = source->is_complex;
    if (change != nullptr) *change = static_cast<cairn_change>(difference);
  });
}

cairn_status cairn_vector_import_values(cairn_vector* vector, const cairn_array* values) {
  return guard(vector, [&](Context& on) {
    const TypedArray given = typed(values, "values");
    copy_reals(on, given, vector->values, "values");
    finish_with(on, given.memory);
  });
}

cairn_status cairn_vector_export_values(const cairn_vector* vector, void* values, cairn_type type,
                                        cairn_memory memory) {
  return guard(vector, [&](Context& on) {
    const Memory place = checked_memory(memory);
    export_reals(on, vector->values, values, checked_type(type, "values"), place);
    finish_with(on, place);
  });
}

cairn_status cairn_context_locate(const cairn_context* context, const void* pointer, cairn_memory* memory) {
  return guard(context, [&](Context& on) {
    const PointerKind kind = kind_of_pointer(on.backend(), pointer);
    const bool on_device = kind == PointerKind::device || kind == PointerKind::other_device;
    *require(memory, "memory") = on_device ? CAIRN_MEMORY_DEVICE : CAIRN_MEMORY_HOST;
  });
}
