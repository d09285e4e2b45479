#include "plugins/common/preconditioner.hpp"

#include <algorithm>
#include <array>

namespace cairn::plugin {
namespace {

std::string describe(const cairn_context* context, const char* field) {
  const char* text = nullptr;
  check(cairn_context_describe(context, field, &text));
  return text;
}

}  // namespace

Context open_context(const std::string& backend, MPI_Comm ranks) {
  cairn_context* context = nullptr;
  check(cairn_context_create_mpi(backend.c_str(), ranks, &context));
  return {context, Destroy{}};
}

Context open_context_beside(const std::string& backend, MPI_Comm ranks, const std::string& vendor, void* stream) {
  if (backend != "auto" && backend != vendor) return open_context(backend, ranks);
  try {
    Context context = open_context(vendor + ":current", ranks);
    together(ranks, [&] { check(cairn_context_set_stream(context.get(), stream)); });
    return context;
  } catch (const Failure& failure) {
    if (backend != "auto" || failure.status() != CAIRN_DEVICE_ERROR) throw;
    return open_context("host", ranks);
  }
}

bool is_on_gpu(const cairn_context* context) { return describe(context, "backend") != "host"; }

const char* describe_option(int index, const char* field) {
  const char* text = nullptr;
  check(cairn_option_describe(index, field, &text));
  return text;
}

bool is_krylov_option(std::string_view name) {
  constexpr std::array names = {"krylov", "tolerance", "max_iterations", "restart", "fallback"};
  return std::find(names.begin(), names.end(), name) != names.end();
}

void refuse_krylov_option(const char* name) {
  if (name == nullptr || !is_krylov_option(name)) return;
  refuse(std::string("the option '") + name +
         "' is for Cairn's own Krylov methods; set it on the method that runs here");
}

Preconditioner::Vector::Vector(const Preconditioner& owner, Values values, int64_t rows, bool reads) : values_(values) {
  const bool on_gpu = is_on_gpu(owner.context());
  if (!on_gpu && values.memory == CAIRN_MEMORY_DEVICE) refuse("a vector is on the GPU, but Cairn works on the host");
  const bool reachable = !on_gpu || values.memory == CAIRN_MEMORY_DEVICE;
  cairn_vector* vector = nullptr;
  check(reachable ? cairn_vector_wrap(owner.context(), rows, values.data, &vector)
                  : cairn_vector_create(owner.context(), rows, &vector));
  vector_.reset(vector);
  if (reachable) {
    values_ = {};
  } else if (reads) {
    check(cairn_vector_set_values(vector, values.data, CAIRN_MEMORY_HOST));
  }
}

void Preconditioner::Vector::write_back() const {
  if (values_.data != nullptr) check(cairn_vector_get_values(get(), values_.data, CAIRN_MEMORY_HOST));
}

Preconditioner::Preconditioner(Context context, MPI_Comm ranks) : ranks_(ranks), context_(std::move(context)) {
  together(ranks_, [&] {
    cairn_solver* solver = nullptr;
    check(cairn_solver_create(context_.get(), &solver));
    solver_.reset(solver);
  });
}

std::string Preconditioner::option(const char* name) const {
  const char* value = nullptr;
  check(cairn_solver_get_option(solver(), name, &value));
  return value;
}

double Preconditioner::statistic(const char* name) const {
  double value = 0;
  check(cairn_solver_get_statistic(solver(), name, &value));
  return value;
}

void Preconditioner::set_option(const char* name, const char* value) {
  check(cairn_solver_set_option(solver(), name, value));
  if (!is_krylov_option(name)) needs_full_setup_ = true;
}

void Preconditioner::set_coordinates(int dimensions, const std::vector<double>& coordinates) {
  const auto nodes = static_cast<int64_t>(coordinates.size()) / std::max(dimensions, 1);
  check(cairn_solver_set_coordinates(solver(), dimensions, nodes, coordinates.data(), CAIRN_MEMORY_HOST));
  needs_full_setup_ = true;
}

void Preconditioner::set_vertices(int dimensions, const std::vector<double>& coordinates) {
  const std::size_t count = coordinates.size() / std::max(dimensions, 1);
  std::vector<double> by_axis(coordinates.size());
  for (std::size_t k = 0; k < coordinates.size(); ++k)
    by_axis[k % dimensions * count + k / dimensions] = coordinates[k];
  std::vector<Values> axes(dimensions);
  for (int axis = 0; axis < dimensions; ++axis) axes[axis].data = by_axis.data() + axis * count;
  set_vertices(axes, static_cast<int64_t>(count));
}

void Preconditioner::set_vertices(const std::vector<Values>& axes, int64_t count) {
  const auto setter = [](cairn_solver* solver, int vectors, cairn_vector* const* handles) {
    return cairn_solver_set_input_vectors(solver, "vertices", vectors, handles);
  };
  set_vectors(setter, axes, count);
  needs_full_setup_ = true;
}

void Preconditioner::set_input(const char* name, const Rows& rows) {
  check(cairn_solver_set_input_matrix(solver(), name, imported(rows).get()));
  needs_full_setup_ = true;
}

void Preconditioner::set_components(const int* components, int64_t rows, cairn_memory memory) {
  check(cairn_solver_set_components(solver(), rows, components, memory));
  needs_full_setup_ = true;
}

void Preconditioner::set_near_null_space(const std::vector<Values>& vectors, int64_t rows) {
  set_vectors(cairn_solver_set_near_null_space, vectors, rows);
  needs_full_setup_ = true;
}

void Preconditioner::set_null_space(const std::vector<Values>& vectors) {
  set_vectors(cairn_solver_set_null_space, vectors, local_rows_);
}

void Preconditioner::set_vectors(VectorSetter setter, const std::vector<Values>& vectors, int64_t rows) {
  std::vector<Vector> own;
  std::vector<cairn_vector*> handles;
  together(ranks_, [&] {
    for (const Values& values : vectors) handles.push_back(own.emplace_back(*this, values, rows, true).get());
  });
  check(setter(solver(), static_cast<int>(handles.size()), handles.data()));
}

Owned<cairn_matrix> Preconditioner::imported(const Rows& rows) const {
  const cairn_layout layout{rows.size, rows.own_columns, 0, 1, CAIRN_BLOCKS_BY_ROW};
  cairn_matrix* matrix = nullptr;
  check(cairn_matrix_import_split(context(), &layout, &rows.diag, &rows.offd, rows.ghosts, &rows.column_map, &matrix));
  return Owned<cairn_matrix>(matrix);
}

bool Preconditioner::take_values(const Rows& rows, bool same_pattern) {
  if (same_pattern && !holds_other_operator_) {
    check(cairn_matrix_import_values(matrix_.get(), &rows.diag.values, &rows.offd.values));
    return true;
  }
  cairn_change change = CAIRN_UNCHANGED;
  check(cairn_matrix_assign(matrix_.get(), imported(rows).get(), &change));
  return change != CAIRN_NEW_PATTERN;
}

void Preconditioner::setup(const std::function<Rows()>& read_rows, bool same_pattern) {
  try {
    Rows rows;
    together(ranks_, [&] {
      rows = read_rows();
      if (rows.diag.values.memory == CAIRN_MEMORY_DEVICE && !is_on_gpu(context())) {
        refuse("the matrix is on the GPU, but Cairn works on the host");
      }
    });
    const bool keeps_matrix =
        on_all(ranks_, is_ready() && !needs_full_setup_ && rows.size == local_rows_ && option("refresh") != "setup");
    was_refreshed_ = keeps_matrix && take_values(rows, same_pattern);
    if (!keeps_matrix) matrix_ = imported(rows);
    local_rows_ = rows.size;
    check(was_refreshed_ ? cairn_solver_refresh(solver()) : cairn_solver_setup(solver(), matrix_.get()));
    needs_full_setup_ = holds_other_operator_ = false;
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

void Preconditioner::apply(Values r, Values z, bool transposed) {
  require_ready();
  std::vector<Vector> both;
  together(ranks_, [&] {
    both.push_back(vector(r));
    both.push_back(vector(z, false));
  });
  check((transposed ? cairn_solver_apply_transposed : cairn_solver_apply)(solver(), both[0].get(), both[1].get()));
  both[1].write_back();
}

bool Preconditioner::set_operator(const Rows& rows) {
  require_ready();
  cairn_change change = CAIRN_UNCHANGED;
  check(cairn_matrix_assign(matrix_.get(), imported(rows).get(), &change));
  holds_other_operator_ = true;
  needs_full_setup_ = needs_full_setup_ || change == CAIRN_NEW_PATTERN;
  return change != CAIRN_UNCHANGED;
}

bool Preconditioner::solve(cairn_vector* b, cairn_vector* x) {
  require_ready();
  const cairn_status status = cairn_solver_solve(solver(), b, x);
  if (status != CAIRN_NOT_CONVERGED) check(status);
  return status == CAIRN_SUCCESS;
}

}  // namespace cairn::plugin
