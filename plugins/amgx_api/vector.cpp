#include "plugins/amgx_api/vector.hpp"

#include <random>

namespace cairn::amgx {

Vector make_vector(const Group& group, std::int64_t size) {
  return Vector(get<cairn_vector*>(cairn_vector_create, group.context.get(), size));
}

std::vector<double> download(const cairn_vector* vector, std::int64_t size) {
  std::vector<double> values(size);
  if (size > 0) check(cairn_vector_get_values(vector, values.data(), CAIRN_MEMORY_HOST));
  return values;
}

}  // namespace cairn::amgx

using namespace cairn::amgx;

void AMGX_vector_handle_struct::resize(int new_rows, int new_block_size) {
  if (new_rows < 0 || new_block_size < 1) refuse("a vector cannot have ", new_rows, " blocks of ", new_block_size);
  const std::int64_t new_size = std::int64_t{new_rows} * new_block_size;
  if (!values || new_size != size()) values = make_vector(mode.alone, new_size);
  rows = new_rows;
  block_size = new_block_size;
}

void AMGX_vector_handle_struct::assign(const std::vector<double>& host_values, int new_block_size) {
  resize(static_cast<int>(host_values.size() / new_block_size), new_block_size);
  check(cairn_vector_set_values(values.get(), host_values.data(), CAIRN_MEMORY_HOST));
}

AMGX_RC AMGX_vector_create(AMGX_vector_handle* vector, AMGX_resources_handle resources, AMGX_Mode mode) {
  return guard(__func__, [&] {
    AMGX_vector_handle& result = required(vector, "vector");
    result = new AMGX_vector_handle_struct{Mode(resources, mode)};
  });
}

AMGX_RC AMGX_vector_destroy(AMGX_vector_handle vector) {
  delete vector;
  return AMGX_RC_OK;
}

AMGX_RC AMGX_vector_upload(AMGX_vector_handle vector, int rows, int block_size, const void* values) {
  return guard(__func__, [&] {
    required(vector, "vector").resize(rows, block_size);
    const Mode& mode = vector->mode;
    const cairn_memory memory = memory_of(values);
    if (!mode.reaches(memory)) return vector->assign(mode.vectors.read(values, vector->size(), "values"), block_size);
    const cairn_array array = {values, mode.vectors.type(), memory};
    check(cairn_vector_import_values(vector->values.get(), &array));
  });
}

AMGX_RC AMGX_vector_download(AMGX_vector_handle vector, void* values) {
  return guard(__func__, [&] {
    if (required(vector, "vector").size() == 0) return;
    const Mode& mode = vector->mode;
    const cairn_memory memory = memory_of(values);
    if (!mode.reaches(memory))
      return mode.vectors.write(download(vector->values.get(), vector->size()), values, "values");
    check(cairn_vector_export_values(vector->values.get(), values, mode.vectors.type(), memory));
  });
}

AMGX_RC AMGX_vector_set_zero(AMGX_vector_handle vector, int rows, int block_size) {
  return guard(__func__, [&] {
    required(vector, "vector").resize(rows, block_size);
    check(cairn_vector_fill(vector->values.get(), 0));
  });
}

AMGX_RC AMGX_vector_set_random(AMGX_vector_handle vector, int rows) {
  return guard(__func__, [&] {
    required(vector, "vector").resize(rows, 1);
    thread_local std::mt19937_64 generator(vector->mode.all.ranks->rank());
    std::vector<double> values(rows);
    for (double& value : values) value = std::uniform_real_distribution<double>()(generator);
    vector->assign(values, 1);
  });
}

AMGX_RC AMGX_vector_get_size(AMGX_vector_handle vector, int* rows, int* block_size) {
  return guard(__func__, [&] {
    required(rows, "rows") = required(vector, "vector").rows;
    required(block_size, "block_size") = vector->block_size;
  });
}
