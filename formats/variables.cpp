#include "formats/variables.hpp"

#include <algorithm>
#include <utility>

#include "io/word_reader.hpp"

namespace formats {
namespace {

using Names = std::vector<std::string>;

template <class Test>
Names names_where(const Variables& variables, const Test& test) {
  Names names;
  for (const auto& [name, variable] : variables) {
    if (test(variable)) names.push_back(name);
  }
  return names;
}

std::string listed(const Names& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + cairn::quote(name);
  return text;
}

// With no candidate, an array that cannot be used is what the user meant.
std::string choose(const Source& source, const Variables& variables, Names candidates, const char* what) {
  if (!source.part.empty()) {
    if (variables.count(source.part) > 0) return source.part;
    refuse(source.path, " has no ", cairn::quote(source.part), "; its arrays are ",
           listed(names_where(variables, [](const Variable&) { return true; })));
  }
  if (candidates.empty()) {
    candidates = names_where(variables, [](const Variable& v) { return std::holds_alternative<Unusable>(v); });
  }
  if (candidates.empty()) refuse(source.path, " holds no ", what);
  if (candidates.size() == 1) return candidates.front();
  refuse(source.path, " holds more than one ", what, ": ", listed(candidates), "; choose one as in ", source.path,
         ":NAME");
}

Variable take(const Source& source, Variables& variables, const std::string& name) {
  Variable variable = std::move(variables.at(name));
  if (const auto* unusable = std::get_if<Unusable>(&variable)) {
    refuse(cairn::quote(name), " in ", source.path, " ", unusable->reason);
  }
  return variable;
}

Sparse as_sparse(Variable variable) {
  if (auto* sparse = std::get_if<Sparse>(&variable)) return std::move(*sparse);
  const Dense& dense = std::get<Dense>(variable);
  Sparse sparse;
  sparse.rows = dense.rows;
  sparse.columns = dense.columns;
  for (Index k = 0; k < static_cast<Index>(dense.values.size()); ++k) {
    if (dense.values[k] != 0) sparse.add(k % dense.rows, k / dense.rows, dense.values[k]);
  }
  return sparse;
}

// A few entries must not ask for gigabytes, unless a matrix of `entries_beside` calls for them.
Dense as_dense(const Source& source, Variable variable, Index entries_beside) {
  if (auto* dense = std::get_if<Dense>(&variable)) return std::move(*dense);
  const Sparse& sparse = std::get<Sparse>(variable);
  const Index most_values = (1 << 24) + 16 * (entries_beside + static_cast<Index>(sparse.values.size()));
  if (sparse.rows == 0 || sparse.columns == 0 || sparse.rows > most_values / sparse.columns) {
    refuse(source.path, " has a sparse array of ", sparse.rows, " x ", sparse.columns,
           " in the place of vectors; save them as a dense one");
  }
  Dense dense = {sparse.rows, sparse.columns, std::vector<double>(sparse.rows * sparse.columns)};
  for (std::size_t k = 0; k < sparse.values.size(); ++k) {
    dense.values[sparse.column_indices[k] * dense.rows + sparse.row_indices[k]] += sparse.values[k];
  }
  return dense;
}

template <class Array>
bool is_square(const Variable& variable) {
  const auto* array = std::get_if<Array>(&variable);
  return array != nullptr && array->rows == array->columns && array->rows > 1;
}

}  // namespace

System choose_system(const Source& source, Variables variables) {
  Names matrices = variables.count("Problem.A") > 0 ? Names{"Problem.A"} : names_where(variables, is_square<Sparse>);
  if (matrices.empty()) matrices = names_where(variables, is_square<Dense>);
  if (matrices.empty() && variables.size() == 1) matrices = {variables.begin()->first};
  const std::string name = choose(source, variables, matrices, "square matrix");

  System system;
  system.a = as_sparse(take(source, variables, name));
  variables.erase(name);
  const auto entries = static_cast<Index>(system.a.values.size());
  require_enough_entries(source.path, std::max(system.a.rows, system.a.columns), entries);
  const std::string scope = name.substr(0, name.rfind('.') + 1);
  for (const char* b : {"rhs", "b"}) {
    if (variables.count(scope + b) > 0) system.b = as_dense(source, take(source, variables, scope + b), entries);
  }
  return system;
}

Dense choose_vectors(const Source& source, Variables variables) {
  Names arrays = names_where(variables, [](const Variable& v) { return std::holds_alternative<Dense>(v); });
  if (variables.size() == 1) arrays = {variables.begin()->first};
  return as_dense(source, take(source, variables, choose(source, variables, arrays, "dense array")), 0);
}

}  // namespace formats
