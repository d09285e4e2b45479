// The C API with owned handles, and with failures as exceptions.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "api/owned.hpp"

namespace cli {

class Failure : public std::runtime_error {
 public:
  Failure(cairn_status status, const std::string& message) : runtime_error(message), status_(status) {}

  cairn_status status() const { return status_; }

 private:
  cairn_status status_;
};

// The exception being handled, whoever threw it.
Failure current_failure();

inline void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw Failure(status, cairn_last_error());
}

// Calls a function that gives its result through its last parameter.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  check(function(arguments..., &result));
  return result;
}

using Context = cairn::Owned<cairn_context>;
using Matrix = cairn::Owned<cairn_matrix>;
using Vector = cairn::Owned<cairn_vector>;
using Solver = cairn::Owned<cairn_solver>;

template <class Handle, class Function, class... Arguments>
Handle make(Function function, Arguments... arguments) {
  return Handle(get<typename Handle::pointer>(function, arguments...));
}

inline std::vector<cairn_vector*> handles(const std::vector<Vector>& vectors) {
  std::vector<cairn_vector*> pointers(vectors.size());
  for (std::size_t k = 0; k < vectors.size(); ++k) pointers[k] = vectors[k].get();
  return pointers;
}

// Names and values of options. The last one of a name counts.
using Settings = std::vector<std::pair<std::string, std::string>>;

// Each text is NAME=VALUE.
Settings parse_settings(const std::vector<std::string>& texts);
Settings operator+(Settings first, const Settings& second);
Solver make_solver(const Context& context, const Settings& settings);

inline std::string describe(const Context& context, const char* field) {
  return get<const char*>(cairn_context_describe, context.get(), field);
}
inline std::string describe_option(int index, const char* field) {
  return get<const char*>(cairn_option_describe, index, field);
}
inline std::string option(const Solver& solver, const std::string& name) {
  return get<const char*>(cairn_solver_get_option, solver.get(), name.c_str());
}
inline std::int64_t size(const Matrix& matrix, const char* name) {
  return get<std::int64_t>(cairn_matrix_get_size, matrix.get(), name);
}

}  // namespace cli
