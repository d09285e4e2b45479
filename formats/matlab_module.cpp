#include <matio.h>

#include <memory>

#include "formats/modules.hpp"

namespace formats {
namespace {

// matio reports a damaged file only to a function that takes no argument of ours.
thread_local std::string complaint;

// The text is const in newer releases.
template <class Letter>
void note_complaint(int level, Letter* message) {
  if (level <= MATIO_LOG_LEVEL_WARNING && complaint.empty()) complaint = message;
}

template <class Number>
std::vector<double> convert(const void* data, std::size_t count) {
  return {static_cast<const Number*>(data), static_cast<const Number*>(data) + count};
}

// Empty for a type that is no number.
std::vector<double> numbers(matio_types type, const void* data, std::size_t count) {
  static const std::map<matio_types, std::vector<double> (*)(const void*, std::size_t)> converters = {
      {MAT_T_DOUBLE, convert<double>},      {MAT_T_SINGLE, convert<float>},
      {MAT_T_INT8, convert<std::int8_t>},   {MAT_T_UINT8, convert<std::uint8_t>},
      {MAT_T_INT16, convert<std::int16_t>}, {MAT_T_UINT16, convert<std::uint16_t>},
      {MAT_T_INT32, convert<std::int32_t>}, {MAT_T_UINT32, convert<std::uint32_t>},
      {MAT_T_INT64, convert<std::int64_t>}, {MAT_T_UINT64, convert<std::uint64_t>}};
  const auto converter = converters.find(type);
  return converter == converters.end() || data == nullptr ? std::vector<double>() : converter->second(data, count);
}

Variable read_sparse(const matvar_t& variable) {
  const auto& stored = *static_cast<const mat_sparse_t*>(variable.data);
  const std::vector<double> values = numbers(variable.data_type, stored.data, stored.ndata);
  Sparse a;
  a.rows = static_cast<Index>(variable.dims[0]);
  a.columns = static_cast<Index>(variable.dims[1]);
  if (stored.jc == nullptr || stored.njc != variable.dims[1] + 1) return Unusable{"is damaged"};
  for (Index column = 0; column < a.columns; ++column) {
    if (stored.jc[column] > stored.jc[column + 1]) return Unusable{"is damaged"};
    for (std::size_t k = stored.jc[column]; k < stored.jc[column + 1]; ++k) {
      if (k >= stored.nir || k >= values.size() || stored.ir[k] >= variable.dims[0]) return Unusable{"is damaged"};
      a.add(stored.ir[k], column, values[k]);
    }
  }
  return a;
}

// Text, cells and arrays of structs are passed over.
void collect(matvar_t* variable, const std::string& scope, Variables& variables) {
  if (variable == nullptr || variable->name == nullptr || variable->data == nullptr || variable->rank != 2) return;
  const std::string name = scope + variable->name;
  const std::size_t count = variable->dims[0] * variable->dims[1];
  if (variable->class_type == MAT_C_STRUCT && count == 1) {
    for (unsigned field = 0; field < Mat_VarGetNumberOfFields(variable); ++field) {
      collect(Mat_VarGetStructFieldByIndex(variable, field, 0), name + ".", variables);
    }
  } else if (variable->isComplex != 0) {
    variables[name] = Unusable{complex_values};
  } else if (variable->class_type == MAT_C_SPARSE) {
    variables[name] = read_sparse(*variable);
  } else if (variable->class_type >= MAT_C_DOUBLE && variable->class_type <= MAT_C_UINT64) {
    Dense dense = {static_cast<Index>(variable->dims[0]), static_cast<Index>(variable->dims[1]),
                   numbers(variable->data_type, variable->data, count)};
    if (!dense.empty()) variables[name] = std::move(dense);
  }
}

}  // namespace
}  // namespace formats

void cairn_read_matlab(const std::string& path, formats::Variables& variables) {
  using namespace formats;
  complaint.clear();
  Mat_LogInitFunc("cairn", note_complaint);
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(Mat_Open(path.c_str(), MAT_ACC_RDONLY), Mat_Close);
  if (!file) refuse(path, " is a MATLAB file that is damaged or cut off");
  using Owned = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;
  while (const Owned variable{Mat_VarReadNext(file.get()), Mat_VarFree}) {
    if (complaint.empty()) collect(variable.get(), "", variables);
  }
  if (!complaint.empty()) refuse(path, " is a MATLAB file that is damaged or cut off: ", complaint);
}
