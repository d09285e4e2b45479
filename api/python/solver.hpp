// A context with one matrix and one solver. The Python side checks the arrays' shapes and devices, and lets in one
// thread at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/python/interpreter.hpp"
#include "api/python/vectors.hpp"

#ifdef CAIRN_HAS_MPI
#include "cairn_mpi.h"
#endif

namespace cairn::python {

inline Owned<cairn_context> create_context(const char* backend, std::optional<int> communicator) {
  if (!communicator) return create<cairn_context>(cairn_context_create, backend);
#ifdef CAIRN_HAS_MPI
  return create<cairn_context>(cairn_context_create_mpi_fortran, backend, *communicator);
#else
  throw std::invalid_argument("comm was given, but this Cairn was built without MPI");
#endif
}

class Solver {
 public:
  Solver(const char* choice, std::optional<int> communicator)
      : context_(create_context(choice, communicator)),
        solver_(create<cairn_solver>(cairn_solver_create, context_.get())) {
    stages_host_arrays = std::string_view(backend()) != "host";
    // The default stream is the one for which the Python side asks DLPack's producers to make their arrays ready.
    check(cairn_context_set_stream(context_.get(), nullptr));
    check(cairn_solver_set_monitor(solver_.get(), SignalWatch::monitor, &signals_));
  }
  Solver(Solver&&) = delete;  // the monitor points at a member

  const char* backend() const { return get<const char*>(cairn_context_describe, context_.get(), "backend"); }
  const char* option(const char* name) { return get<const char*>(cairn_solver_get_option, solver_.get(), name); }
  const char* part_options() { return get<const char*>(cairn_solver_get_part_options, solver_.get()); }
  double statistic(const char* name) const { return get<double>(cairn_solver_get_statistic, solver_.get(), name); }
  double level_statistic(int level, const char* name) const {
    return get<double>(cairn_solver_get_level_statistic, solver_.get(), level, name);
  }

  void set_option(const char* name, const char* value) { check(cairn_solver_set_option(solver_.get(), name, value)); }

  void set_coordinates(const Coordinates& coordinates) {
    check(cairn_solver_set_coordinates(solver_.get(), static_cast<int>(coordinates.shape(1)),
                                       static_cast<int64_t>(coordinates.shape(0)), coordinates.data(),
                                       memory_of(coordinates)));
  }

  void set_near_null_space(const Input& array) {
    const Vectors vectors = loaded(array);
    check(cairn_solver_set_near_null_space(solver_.get(), vectors.count(), vectors.all()));
  }

  void set_null_space(const Input& array) {
    const Vectors vectors = loaded(array);
    check(cairn_solver_set_null_space(solver_.get(), vectors.count(), vectors.all()));
  }

  void set_input_vectors(const char* name, const Input& array) {
    const Vectors vectors = loaded(array);
    check(cairn_solver_set_input_vectors(solver_.get(), name, vectors.count(), vectors.all()));
  }

  void set_input_matrix(const char* name, int64_t own_columns, const Indices& offsets, const Indices& columns,
                        const Input& values) {
    check(cairn_solver_set_input_matrix(solver_.get(), name, matrix_of(own_columns, offsets, columns, values).get()));
  }

  void set_matrix(const Indices& offsets, const Indices& columns, const Input& values,
                  const std::optional<Input>& imaginary) {
    const auto rows = static_cast<int64_t>(offsets.size()) - 1;
    matrix_ = matrix_of(rows, offsets, columns, values);
    if (!imaginary) return;
    matrix_ = create<cairn_matrix>(cairn_matrix_create_complex, matrix_.get(),
                                   matrix_of(rows, offsets, columns, *imaginary).get());
  }

  void setup() { check(signals_.after(cairn_solver_setup(solver_.get(), matrix_.get()))); }

  void refresh(const Input& values) {
    check(cairn_matrix_set_values(matrix_.get(), values.data(), memory_of(values)));
    check(signals_.after(cairn_solver_refresh(solver_.get())));
  }

  void apply(const Input& r, const Output& z, bool transposed) {
    const Vectors residuals = loaded(r), results = vectors_for(z);
    for (int k = 0; k < results.count(); ++k) {
      check((transposed ? cairn_solver_apply_transposed : cairn_solver_apply)(solver_.get(), residuals.all()[k],
                                                                              results.all()[k]));
    }
    results.store(z);
  }

  // Returns why the solve did not converge, if so.
  std::optional<std::string> solve(const Input& b, const std::optional<Input>& guess, const Output& x) {
    const Vectors sides = loaded(b), solutions = vectors_for(x);
    guess ? solutions.load(*guess) : solutions.set_zero();
    const cairn_status status =
        signals_.after(cairn_solver_solve_many(solver_.get(), sides.count(), sides.all(), solutions.all()));
    std::optional<std::string> failure;
    if (status == CAIRN_NOT_CONVERGED) {
      failure = cairn_last_error();
    } else {
      check(status);
    }
    solutions.store(x);
    return failure;
  }

  void dump(const char* folder, const std::optional<Input>& b, const std::optional<Input>& guess) {
    std::optional<Vectors> side, start;
    if (b) side = loaded(*b);
    if (guess) start = loaded(*guess);
    check(cairn_solver_dump(solver_.get(), matrix_.get(), side ? side->only() : nullptr,
                            start ? start->only() : nullptr, folder));
  }

  bool stages_host_arrays;  // a GPU cannot work on them in place

 private:
  Owned<cairn_matrix> matrix_of(int64_t own_columns, const Indices& offsets, const Indices& columns,
                                const Input& values) const {
    return create<cairn_matrix>(cairn_matrix_create_csr, context_.get(), static_cast<int64_t>(offsets.size()) - 1,
                                own_columns, offsets.data(), columns.data(), values.data(), 0, memory_of(offsets));
  }

  template <class Array>
  Vectors vectors_for(const Array& array) const {
    return {context_.get(), array, stages_host_arrays && memory_of(array) == CAIRN_MEMORY_HOST};
  }

  Vectors loaded(const Input& array) const {
    Vectors vectors = vectors_for(array);
    vectors.load(array);
    return vectors;
  }

  SignalWatch signals_;
  Owned<cairn_context> context_;
  Owned<cairn_solver> solver_;
  Owned<cairn_matrix> matrix_;
};

}  // namespace cairn::python
