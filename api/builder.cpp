#include "api/include/cairn/builder.h"

#include "api/typed_arrays.hpp"
#include "parcsr/builder/matrix_builder.hpp"
#include "parcsr/builder/vector_builder.hpp"

using namespace cairn;
using namespace cairn::building;

struct cairn_matrix_builder : Handle {
  static constexpr const char* kind = "builder";

  MatrixBuilder builder;
  std::weak_ptr<ParCsr> latest = {};
};

struct cairn_vector_builder : Handle {
  static constexpr const char* kind = "builder";

  VectorBuilder builder;
};

namespace {

Update checked_update(cairn_update update) {
  if (update == CAIRN_UPDATE_SET) return Update::set;
  if (update == CAIRN_UPDATE_ADD) return Update::add;
  throw Error(Status::invalid_input, "the argument 'update' must be CAIRN_UPDATE_SET or CAIRN_UPDATE_ADD");
}

RunsView view_of(const cairn_runs* runs) {
  require(runs, "runs");
  return {runs->count, runs->rows, runs->lengths, runs->starts, runs->columns, 0};
}

RunsView rows_alone(Index count, const Index* rows) { return {count, rows, nullptr, nullptr, nullptr, 0}; }

}  // namespace

cairn_status cairn_matrix_builder_create(cairn_context* context, int64_t local_rows, int64_t local_columns,
                                         int32_t row_origin, int32_t column_origin, cairn_matrix_builder** builder) {
  return collective(context, [&](Context& on) {
    require_output(builder, "builder");
    *builder = new cairn_matrix_builder{{context->shared}, {on, local_rows, local_columns, row_origin, column_origin}};
  });
}

void cairn_matrix_builder_destroy(cairn_matrix_builder* builder) { destroy(builder); }

cairn_status cairn_matrix_builder_put(cairn_matrix_builder* builder, cairn_update update, const cairn_runs* runs,
                                      const double* values, cairn_memory memory, int32_t* skipped) {
  return guard(builder, [&](Context& on) {
    const Index count = builder->builder.put(checked_update(update), view_of(runs), values, checked_memory(memory));
    finish_with(on, checked_memory(memory));
    if (skipped != nullptr) *skipped = count;
  });
}

cairn_status cairn_matrix_builder_fill(cairn_matrix_builder* builder, double value) {
  return guard(builder, [&](Context&) { builder->builder.fill(value); });
}

cairn_status cairn_matrix_builder_get(cairn_matrix_builder* builder, const cairn_runs* runs, double* values,
                                      cairn_memory memory) {
  return guard(builder, [&](Context& on) {
    CallerArrays arrays(on, memory);
    const Runs wanted(on, builder->builder.bounds(), view_of(runs), checked_memory(memory), true);
    builder->builder.read(wanted, arrays.output<double>(values, wanted.extent(), "values", !wanted.packed()));
    arrays.finish();
  });
}

cairn_status cairn_matrix_builder_get_rows(cairn_matrix_builder* builder, int32_t count, const int32_t* rows,
                                           int32_t* lengths, int64_t capacity, int32_t* columns, double* values,
                                           int32_t base, cairn_memory memory) {
  return guard(builder, [&](Context& on) {
    CallerArrays arrays(on, memory);
    const Runs wanted(on, builder->builder.bounds(), rows_alone(count, rows), checked_memory(memory), false);
    auto* const found = arrays.output<Index>(lengths, count, "lengths");
    const Count entries = builder->builder.measure(wanted, found);
    if (columns != nullptr || values != nullptr) {
      if (checked_index(entries, "entries") > capacity) {
        throw Error(Status::invalid_input, "the rows have ", entries, " entries, but there is room for ", capacity);
      }
      builder->builder.read_rows(wanted, found, base, arrays.output<Index>(columns, entries, "columns"),
                                 arrays.output<double>(values, entries, "values"));
    }
    arrays.finish();
  });
}

cairn_status cairn_matrix_builder_assemble(cairn_matrix_builder* builder, cairn_matrix** matrix) {
  return collective(builder, [&](Context& on) {
    cairn_matrix* const former = *require(matrix, "matrix");
    if (former != nullptr && former->matrix != builder->latest.lock()) {
      throw Error(Status::invalid_input, "'*matrix' must be NULL, or what the builder's previous assembly gave");
    }
    const bool all_have_one = !on.ranks().any(former == nullptr);
    const MatrixBuilder::Result result = builder->builder.assemble();
    auto made = std::make_unique<cairn_matrix>(*builder, result.matrix);
    if (result.keeps_pattern && all_have_one && former != nullptr) {
      *former->matrix = result.matrix;
      made->matrix = former->matrix;
      *former = *made;
    } else {
      builder->latest = made->matrix;
      *matrix = made.release();
    }
  });
}

cairn_status cairn_vector_builder_create(cairn_vector* vector, int32_t origin, cairn_vector_builder** builder) {
  return collective(vector, [&](Context& on) {
    require_output(builder, "builder");
    *builder = new cairn_vector_builder{{vector->shared}, {on, vector->values, origin}};
  });
}

void cairn_vector_builder_destroy(cairn_vector_builder* builder) { destroy(builder); }

cairn_status cairn_vector_builder_put(cairn_vector_builder* builder, cairn_update update, int32_t count,
                                      const int32_t* rows, const double* values, cairn_memory memory,
                                      int32_t* skipped) {
  return guard(builder, [&](Context& on) {
    const Index left_out =
        builder->builder.put(checked_update(update), rows_alone(count, rows), values, checked_memory(memory));
    finish_with(on, Memory::device);
    if (skipped != nullptr) *skipped = left_out;
  });
}

cairn_status cairn_vector_builder_assemble(cairn_vector_builder* builder) {
  return collective(builder, [&](Context& on) {
    builder->builder.assemble();
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_vector_get_entries(const cairn_vector* vector, int32_t first_row, int32_t count, const int32_t* rows,
                                      double* values, cairn_memory memory) {
  return guard(vector, [&](Context& on) {
    CallerArrays arrays(on, memory);
    const IndexRange own{first_row, first_row + vector->values.size()};
    const Runs wanted(on, {own, own, {}}, rows_alone(count, rows), checked_memory(memory), false);
    read_entries(on, vector->values, wanted, arrays.output<double>(values, count, "values"));
    arrays.finish();
  });
}
