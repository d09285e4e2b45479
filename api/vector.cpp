#include "api/handles.hpp"
#include "parcsr/assembly/caller_arrays.hpp"

using namespace cairn;

cairn_status cairn_vector_create(cairn_context* context, int64_t local_size, cairn_vector** vector) {
  return guard(context, [&](Context& on) {
    require_output(vector, "vector");
    *vector = new cairn_vector(*context, zeros<double>(on, checked_size(local_size, "vector entries")));
  });
}

cairn_status cairn_vector_wrap(cairn_context* context, int64_t local_size, double* values, cairn_vector** vector) {
  return guard(context, [&](Context& on) {
    require_output(vector, "vector");
    require_array(values, checked_size(local_size, "vector entries"), "values");
    *vector = new cairn_vector(*context, readable(on, values, local_size, Memory::device));
  });
}

void cairn_vector_destroy(cairn_vector* vector) { destroy(vector); }

cairn_status cairn_vector_set_values(cairn_vector* vector, const double* values, cairn_memory memory) {
  return guard(vector, [&](Context& on) {
    const Memory place = checked_memory(memory);
    require_array(values, vector->values.size(), "values");
    if (values != vector->values.data()) copy_from_caller(on, values, place, vector->values);
    finish_with(on, place);
  });
}

cairn_status cairn_vector_get_values(const cairn_vector* vector, double* values, cairn_memory memory) {
  return guard(vector, [&](Context& on) {
    const Memory place = checked_memory(memory);
    require_array(values, vector->values.size(), "values");
    if (values != vector->values.data()) copy_to_caller(on, vector->values, values, place);
    finish_with(on, place);
  });
}

cairn_status cairn_vector_get_array(cairn_vector* vector, double** values) {
  return guard(vector, [&](Context& on) {
    *require(values, "values") = vector->values.data();
    finish_with(on, Memory::device);
  });
}
