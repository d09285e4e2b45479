// Cairn's preconditioner for a library that runs its own Krylov method and keeps its data on the host.
#pragma once

#include <cairn_mpi.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/owned.hpp"
#include "plugins/common/failure.hpp"

namespace cairn::plugin {

// One rank's rows of a square matrix, with global columns that count from 0.
struct Rows {
  int64_t size() const { return static_cast<int64_t>(offsets.size()) - 1; }
  void reserve(int64_t entries) {
    columns.reserve(entries);
    values.reserve(entries);
  }
  void add(int64_t column, double value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { offsets.push_back(static_cast<int64_t>(columns.size())); }

  std::vector<int64_t> offsets{0}, columns;
  std::vector<double> values;
};

// As cairn_option_describe.
const char* describe_option(int index, const char* field);
// Whether an option acts on Cairn's own Krylov methods alone.
bool is_krylov_option(std::string_view name);

// A foreign Krylov method takes the preconditioner for a linear operator, which a cycle in float is only to about 1e-7.
constexpr const char* default_precision = "double";

// All calls but set_option and the accessors are collective.
class Preconditioner {
 public:
  Preconditioner(const char* backend, MPI_Comm ranks);

  cairn_context* context() const { return context_.get(); }
  cairn_solver* solver() const { return solver_.get(); }
  MPI_Comm ranks() const { return ranks_; }
  int64_t local_rows() const { return local_rows_; }
  bool is_ready() const { return problem_.empty(); }
  bool was_refreshed() const { return was_refreshed_; }
  std::string option(const char* name) const;

  // After any of these three, the next setup is a full one.
  void set_option(const char* name, const char* value);
  void set_coordinates(int dimensions, const std::vector<double>& coordinates);
  void set_near_null_space(const std::vector<std::vector<double>>& vectors);

  // Builds the preconditioner, or only refreshes it if the rows have their former pattern on all ranks.
  void setup(const std::function<Rows()>& read_rows);
  // Throws the reason why there is nothing to apply, if there is one.
  void require_ready() const;
  // z = M r, for host arrays with an entry for each row.
  void apply(const double* r, double* z);

 private:
  Owned<cairn_vector> new_vector(int64_t size) const;
  void build(const Rows& rows);

  MPI_Comm ranks_;
  Owned<cairn_context> context_;
  Owned<cairn_solver> solver_;
  Owned<cairn_matrix> matrix_;
  Owned<cairn_vector> r_, z_;  // in the back end's memory, which may be a GPU's
  int64_t local_rows_ = 0;
  std::size_t pattern_hash_ = 0;
  bool settings_changed_ = true, was_refreshed_ = false;
  std::string problem_ = "the preconditioner needs a setup first";
};

}  // namespace cairn::plugin
