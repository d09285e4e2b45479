#include "cli/system.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/load.hpp"

namespace cli {
namespace {

constexpr int most_near_null_vectors = 16, most_null_vectors = 1024;

// The system would grant the memory, and end the process once it is written to. The rows as built take 16 bytes an
// entry, and on the host back end the library's copy takes 12 more.
void check_host_memory(const Context& context, std::int64_t rows, std::int64_t entries) {
  const std::int64_t needed = rows * 8 + entries * (describe(context, "backend") == "host" ? 28 : 16);
  const std::int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  if (needed > installed) {
    throw Failure(CAIRN_OUT_OF_MEMORY, "building the problem takes at least " + std::to_string(needed / 1'000'000) +
                                           " MB of host memory, but there are " +
                                           std::to_string(installed / 1'000'000));
  }
}

// 0 if the settings leave it open.
int given_unknowns_per_node(const Context& context, const Settings& settings) {
  const bool given = std::any_of(settings.begin(), settings.end(),
                                 [](const auto& setting) { return setting.first == "unknowns_per_node"; });
  const std::string value = option(make_solver(context, settings), "unknowns_per_node");
  return given && value != "auto" ? std::stoi(value) : 0;
}

std::vector<int> whole_numbers(const Vector& vector, std::int64_t local_size, const std::string& path) {
  const auto values = download(vector, local_size);
  const auto whole = [](double value) { return value == std::round(value) && std::abs(value) < 1e9; };
  if (!std::all_of(values.get(), values.get() + local_size, whole)) {
    throw Failure(CAIRN_INVALID_INPUT, path + " must hold small whole numbers");
  }
  return {values.get(), values.get() + local_size};
}

}  // namespace

System::System(Session& session, const Input& input, const Settings& settings, HostCopy host_copy)
    : settings_(input.settings) {
  const SystemFiles& files = input.files;
  const int given = given_unknowns_per_node(session.context, settings_ + settings);
  session.progress.report((input.problem ? "building " : "reading ") + input.name);
  if (input.problem) {
    generate(session, *input.problem, given > 0 ? given : input.problem->kind.unknowns_per_node);
  } else {
    read(session, input, given, host_copy);
  }
  if (host_copy == HostCopy::drop) host_rows_.reset();
  if (files.coordinates) read_coordinates(session, *files.coordinates);
  read_vector_files(session, files);
  for (const auto& [name, path] : files.inputs) read_input(session, name, path);
  has_default_b_ = b_.empty();
  if (!has_default_b_) return;
  b_.push_back(session.vector(local_rows()));
  session.ranks.run_together([&] {
    const auto values = suite::build_right_hand_side(size(a_, "first_row"), local_rows());
    check(cairn_vector_set_values(b_.front().get(), values.get(), CAIRN_MEMORY_HOST));
  });
}

Solver System::make_solver(const Context& context, const Settings& settings) const {
  Settings nodes;
  if (unknowns_per_node_ > 1 || dimensions_ > 0) nodes = {{"unknowns_per_node", std::to_string(unknowns_per_node_)}};
  Solver solver = cli::make_solver(context, nodes + settings_ + settings);
  if (dimensions_ > 0 && option(solver, "unknowns_per_node") == std::to_string(unknowns_per_node_)) {
    check(cairn_solver_set_coordinates(solver.get(), dimensions_, local_rows() / unknowns_per_node_,
                                       coordinates_.data(), CAIRN_MEMORY_HOST));
  }
  const std::vector<cairn_vector*> near_null = handles(near_null_space_), null = handles(null_space_);
  check(cairn_solver_set_near_null_space(solver.get(), static_cast<int>(near_null.size()), near_null.data()));
  check(cairn_solver_set_null_space(solver.get(), static_cast<int>(null.size()), null.data()));
  check(cairn_solver_set_components(solver.get(), static_cast<std::int64_t>(components_.size()), components_.data(),
                                    CAIRN_MEMORY_HOST));
  check(cairn_solver_set_pressure_weights(solver.get(), pressure_weights_.get()));
  for (const auto& [name, matrix] : matrix_inputs_) {
    check(cairn_solver_set_input_matrix(solver.get(), name.c_str(), matrix.get()));
  }
  for (const auto& [name, vectors] : vector_inputs_) {
    check(cairn_solver_set_input_vectors(solver.get(), name.c_str(), static_cast<int>(vectors.size()),
                                         handles(vectors).data()));
  }
  return solver;
}

std::vector<Vector> System::first_guesses(Session& session) const {
  std::vector<Vector> x;
  while (x.size() < b_.size()) x.push_back(session.vector(local_rows()));
  if (!first_guess_) return x;
  session.ranks.run_together([&] {
    const double* values = get<double*>(cairn_vector_get_array, first_guess_.get());
    check(cairn_vector_set_values(x.front().get(), values, CAIRN_MEMORY_DEVICE));
  });
  return x;
}

// The library knows which names take a matrix, and refuses unknown ones.
void System::read_input(Session& session, const std::string& name, const std::string& path) {
  const Solver trial = cli::make_solver(session.context, {});
  if (cairn_solver_set_input_matrix(trial.get(), name.c_str(), nullptr) == CAIRN_SUCCESS) {
    matrix_inputs_[name] = load_matrix(session, path);
    return;
  }
  check(cairn_solver_set_input_vectors(trial.get(), name.c_str(), 0, nullptr));
  const std::int64_t rows = count_rows(session, path);
  const bool goes_with_a = rows * unknowns_per_node_ == size(a_, "rows") || rows == size(a_, "rows");
  const std::int64_t own =
      goes_with_a ? local_rows() / (size(a_, "rows") / rows) : session.ranks.even_share(rows, 1).count;
  vector_inputs_[name] = load_vectors(session, path, own, most_near_null_vectors);
}

void System::read_vector_files(Session& session, const SystemFiles& files) {
  const auto several = [&](const std::optional<std::string>& path, int most) {
    const auto load = is_complex() ? load_complex_vectors : load_vectors;
    return path ? load(session, *path, local_rows(), most) : std::vector<Vector>();
  };
  const auto one = [&](const std::optional<std::string>& path) {
    return path ? std::move(several(path, 1).front()) : Vector();
  };
  near_null_space_ = several(files.near_null_space, most_near_null_vectors);
  null_space_ = several(files.null_space, most_null_vectors);
  if (files.rhs) b_ = several(files.rhs, most_right_hand_sides);
  if (files.rhs || files.first_guess) first_guess_ = one(files.first_guess);
  pressure_weights_ = one(files.pressure_weights);
  if (const Vector components = one(files.components)) {
    components_ = session.ranks.together([&] { return whole_numbers(components, local_rows(), *files.components); });
  }
}

void System::read_coordinates(Session& session, const std::string& path) {
  const std::int64_t nodes = local_rows() / unknowns_per_node_;
  const std::vector<Vector> axes = load_vectors(session, path, nodes, 3);
  dimensions_ = static_cast<int>(axes.size());
  session.ranks.run_together([&] {
    coordinates_.resize(nodes * dimensions_);
    for (int axis = 0; axis < dimensions_; ++axis) {
      const auto values = download(axes[axis], nodes);
      for (std::int64_t node = 0; node < nodes; ++node) coordinates_[node * dimensions_ + axis] = values[node];
    }
  });
}

void System::generate(Session& session, const suite::Problem& problem, int block_size) {
  unknowns_per_node_ = block_size;
  const Ranks& ranks = session.ranks;
  const Share own = ranks.even_share(problem.rows, block_size);
  const std::int64_t first = own.first, count = own.count;
  const suite::Slice& rows = host_rows_.emplace(ranks.together([&] {
    check_host_memory(session.context, count, count * problem.kind.max_row_entries);
    return suite::build_rows(problem, first, count);
  }));
  a_ = make<Matrix>(cairn_matrix_create_csr, session.context.get(), count, count, rows.offsets.get(),
                    rows.columns.get(), rows.values.get(), 0, CAIRN_MEMORY_HOST);
  if (problem.kind.locate == nullptr || block_size != problem.kind.unknowns_per_node) return;
  dimensions_ = problem.kind.dimensions;
  for (std::int64_t node = first / block_size; node < (first + count) / block_size; ++node) {
    const auto place = problem.kind.locate(problem.size, node);
    coordinates_.insert(coordinates_.end(), place.begin(), place.begin() + dimensions_);
  }
}

void System::read(Session& session, const Input& input, int block_size, HostCopy host_copy) {
  Nodes nodes = {block_size};
  if (input.files.coordinates && block_size == 0) nodes.count = count_rows(session, *input.files.coordinates);
  LoadedSystem loaded = load_system(session, input.matrix, nodes);
  a_ = std::move(loaded.a);
  unknowns_per_node_ = loaded.block_size;
  b_ = std::move(loaded.b);
  first_guess_ = std::move(loaded.first_guess);
  if (host_copy == HostCopy::drop) return;
  session.ranks.run_together([&] {
    const suite::Slice& rows = host_rows_.emplace(local_rows(), size(a_, "local_nonzeros"));
    check(cairn_matrix_get_csr(a_.get(), rows.offsets.get(), rows.columns.get(), rows.values.get(), 0,
                               CAIRN_MEMORY_HOST));
  });
}

double System::relative_residual(const Ranks& ranks, const Vector& x) const {
  const std::int64_t first = size(a_, "first_row");
  suite::Buffer<double> whole_x, local_b;
  ranks.run_together([&] {
    whole_x.reset(new double[size(a_, "rows")]);
    check(cairn_vector_get_values(x.get(), whole_x.get() + first, CAIRN_MEMORY_HOST));
    local_b = download(b_.front(), local_rows());
  });
  ranks.share(whole_x.get(), first, local_rows());
  const suite::SquaredNorms norms = suite::squared_norms(host_rows_.value(), local_b.get(), whole_x.get());
  const double residual = ranks.sum(norms.residual);
  return residual == 0 ? 0 : std::sqrt(residual / ranks.sum(norms.right_hand_side));
}

suite::Buffer<double> download(const Vector& vector, std::int64_t local_size) {
  suite::Buffer<double> values(new double[local_size]);
  check(cairn_vector_get_values(vector.get(), values.get(), CAIRN_MEMORY_HOST));
  return values;
}

}  // namespace cli
