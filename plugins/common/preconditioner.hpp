// Cairn's solver for a library that keeps the matrix and the vectors, in host memory or in the device's.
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

template <class Integer>
cairn_array integers(const Integer* data, cairn_memory memory) {
  static_assert(sizeof(Integer) == 4 || sizeof(Integer) == 8);
  return {data, sizeof(Integer) == 4 ? CAIRN_INT32 : CAIRN_INT64, memory};
}

// One rank's rows of a matrix, in the library's own arrays, as for cairn_matrix_import_split.
struct Rows {
  int64_t size = 0, ghosts = 0;
  cairn_csr diag{}, offd{};
  cairn_array column_map{};
  int64_t own_columns = size;
};

// One rank's part of the library's vector.
struct Values {
  double* data = nullptr;
  cairn_memory memory = CAIRN_MEMORY_HOST;
};

using Context = std::shared_ptr<cairn_context>;

// Collective.
Context open_context(const std::string& backend, MPI_Comm ranks);
// Collective. For a program that works on a GPU of this `vendor`: unless `backend` says otherwise, the context is on
// the device that the program has made current, and on its stream.
Context open_context_beside(const std::string& backend, MPI_Comm ranks, const std::string& vendor, void* stream);
bool is_on_gpu(const cairn_context* context);

// As cairn_option_describe.
const char* describe_option(int index, const char* field);
// Whether an option acts on Cairn's own Krylov methods alone.
bool is_krylov_option(std::string_view name);
// Throws if it is one.
void refuse_krylov_option(const char* name);

// All calls but set_option and the accessors are collective.
class Preconditioner {
 public:
  Preconditioner(Context context, MPI_Comm ranks);

  cairn_context* context() const { return context_.get(); }
  cairn_solver* solver() const { return solver_.get(); }
  const cairn_matrix* matrix() const { return matrix_.get(); }
  MPI_Comm ranks() const { return ranks_; }
  int64_t local_rows() const { return local_rows_; }
  bool is_ready() const { return problem_.empty(); }
  bool was_refreshed() const { return was_refreshed_; }
  std::string option(const char* name) const;
  double statistic(const char* name) const;

  // After any of these, but for an option of the Krylov method, the next setup is a full one.
  void set_option(const char* name, const char* value);
  void set_coordinates(int dimensions, const std::vector<double>& coordinates);
  void set_vertices(int dimensions, const std::vector<double>& coordinates);
  void set_vertices(const std::vector<Values>& axes, int64_t count);
  void set_input(const char* name, const Rows& rows);
  void set_components(const int* components, int64_t rows, cairn_memory memory);
  void set_near_null_space(const std::vector<Values>& vectors, int64_t rows);
  void set_null_space(const std::vector<Values>& vectors);

  // Builds the preconditioner, or only refreshes it if the rows have their former pattern on all ranks. With
  // `same_pattern` the caller vouches for that, and for the order of the entries.
  void setup(const std::function<Rows()>& read_rows, bool same_pattern = false);
  // Throws the reason why there is nothing to apply, if there is one.
  void require_ready() const;
  // z = M r, or the same with the transpose. It may return before the stream has finished.
  void apply(Values r, Values z, bool transposed = false);

  // The matrix of the next solves, which need not be that of the setup. Returns whether it differs from the former.
  bool set_operator(const Rows& rows);
  // From the given x. False if the solve fell short, and x is then its last iterate.
  bool solve(cairn_vector* b, cairn_vector* x);

  // The library's vector as one of Cairn's: itself where the back end can reach it, else a copy.
  class Vector {
   public:
    Vector(const Preconditioner& owner, Values values, int64_t rows, bool reads);
    cairn_vector* get() const { return vector_.get(); }
    void write_back() const;

   private:
    Values values_;
    Owned<cairn_vector> vector_;
  };
  Vector vector(Values values, bool reads = true) const { return {*this, values, local_rows_, reads}; }

  // The solver has this monitor, which may be null, for as long as the object lasts.
  class Monitoring {
   public:
    Monitoring(const Preconditioner& owner, cairn_monitor_function monitor, void* user) : solver_(owner.solver()) {
      check(cairn_solver_set_monitor(solver_, monitor, user));
    }
    Monitoring(const Monitoring&) = delete;
    Monitoring& operator=(const Monitoring&) = delete;
    ~Monitoring() { cairn_solver_set_monitor(solver_, nullptr, nullptr); }

   private:
    cairn_solver* solver_;
  };

 private:
  using VectorSetter = cairn_status (*)(cairn_solver*, int, cairn_vector* const*);

  void set_vectors(VectorSetter setter, const std::vector<Values>& vectors, int64_t rows);
  Owned<cairn_matrix> imported(const Rows& rows) const;
  // False if the rows have another pattern.
  bool take_values(const Rows& rows, bool same_pattern);

  MPI_Comm ranks_;
  Context context_;
  Owned<cairn_solver> solver_;
  Owned<cairn_matrix> matrix_;
  int64_t local_rows_ = 0;
  bool needs_full_setup_ = true, holds_other_operator_ = false, was_refreshed_ = false;
  std::string problem_ = "the preconditioner needs a setup first";
};

}  // namespace cairn::plugin
