#include "plugins/common/preconditioner.hpp"

#include <algorithm>
#include <array>

namespace cairn::plugin {
namespace {

std::size_t hash(const std::vector<int64_t>& indices) {
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(indices.data()), indices.size() * sizeof(int64_t)});
}

bool on_all(MPI_Comm ranks, bool holds) {
  int all = holds ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_LAND, ranks);
  return all != 0;
}

}  // namespace

const char* describe_option(int index, const char* field) {
  const char* text = nullptr;
  check(cairn_option_describe(index, field, &text));
  return text;
}

bool is_krylov_option(std::string_view name) {
  constexpr std::array names = {"krylov", "tolerance", "max_iterations", "restart", "fallback"};
  return std::find(names.begin(), names.end(), name) != names.end();
}

Preconditioner::Preconditioner(const char* backend, MPI_Comm ranks) : ranks_(ranks) {
  cairn_context* context = nullptr;
  check(cairn_context_create_mpi(backend, ranks, &context));
  context_.reset(context);
  together(ranks_, [&] {
    cairn_solver* solver = nullptr;
    check(cairn_solver_create(context, &solver));
    solver_.reset(solver);
  });
  set_option("precision", default_precision);
}

std::string Preconditioner::option(const char* name) const {
  const char* value = nullptr;
  check(cairn_solver_get_option(solver(), name, &value));
  return value;
}

void Preconditioner::set_option(const char* name, const char* value) {
  using namespace std::string_literals;
  if (name != nullptr && is_krylov_option(name)) {
    refuse("the option '"s + name + "' is for Cairn's own Krylov methods; set it on the method that runs here");
  }
  check(cairn_solver_set_option(solver(), name, value));
  settings_changed_ = true;
}

void Preconditioner::set_coordinates(int dimensions, const std::vector<double>& coordinates) {
  const auto nodes = static_cast<int64_t>(coordinates.size()) / std::max(dimensions, 1);
  check(cairn_solver_set_coordinates(solver(), dimensions, nodes, coordinates.data(), CAIRN_MEMORY_HOST));
  settings_changed_ = true;
}

void Preconditioner::set_near_null_space(const std::vector<std::vector<double>>& vectors) {
  std::vector<Owned<cairn_vector>> copies;
  std::vector<cairn_vector*> handles;
  together(ranks_, [&] {
    for (const std::vector<double>& vector : vectors) {
      handles.push_back(copies.emplace_back(new_vector(static_cast<int64_t>(vector.size()))).get());
      check(cairn_vector_set_values(handles.back(), vector.data(), CAIRN_MEMORY_HOST));
    }
  });
  check(cairn_solver_set_near_null_space(solver(), static_cast<int>(handles.size()), handles.data()));
  settings_changed_ = true;
}

Owned<cairn_vector> Preconditioner::new_vector(int64_t size) const {
  cairn_vector* vector = nullptr;
  check(cairn_vector_create(context(), size, &vector));
  return Owned<cairn_vector>(vector);
}

void Preconditioner::build(const Rows& rows) {
  cairn_matrix* matrix = nullptr;
  check(cairn_matrix_create_csr(context(), rows.size(), rows.size(), rows.offsets.data(), rows.columns.data(),
                                rows.values.data(), 0, CAIRN_MEMORY_HOST, &matrix));
  matrix_.reset(matrix);
  check(cairn_solver_setup(solver(), matrix));
  local_rows_ = rows.size();
  together(ranks_, [&] {
    r_ = new_vector(local_rows_);
    z_ = new_vector(local_rows_);
  });
}

void Preconditioner::setup(const std::function<Rows()>& read_rows) {
  try {
    Rows rows;
    together(ranks_, [&] { rows = read_rows(); });
    const std::size_t pattern_hash = 31 * hash(rows.offsets) + hash(rows.columns);
    const bool may_refresh = is_ready() && !settings_changed_ && option("refresh") != "setup";
    was_refreshed_ = on_all(ranks_, may_refresh && pattern_hash == pattern_hash_);
    if (was_refreshed_) {
      check(cairn_matrix_set_values(matrix_.get(), rows.values.data(), CAIRN_MEMORY_HOST));
      check(cairn_solver_refresh(solver()));
    } else {
      build(rows);
    }
    pattern_hash_ = pattern_hash;
    settings_changed_ = false;
    problem_.clear();
  } catch (const std::exception& error) {
    // Callers that go on regardless must not get the former matrix's preconditioner, nor lose the cause.
    problem_ = std::string("the setup failed: ") + error.what();
    throw;
  }
}

void Preconditioner::require_ready() const {
  if (!is_ready()) refuse(problem_);
}

void Preconditioner::apply(const double* r, double* z) {
  require_ready();
  together(ranks_, [&] { check(cairn_vector_set_values(r_.get(), r, CAIRN_MEMORY_HOST)); });
  check(cairn_solver_apply(solver(), r_.get(), z_.get()));
  check(cairn_vector_get_values(z_.get(), z, CAIRN_MEMORY_HOST));
}

}  // namespace cairn::plugin
