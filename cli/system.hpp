// A linear system on the back end, from a file or from the suite.
#pragma once

#include <optional>
#include <string>

#include "cli/input.hpp"
#include "cli/session.hpp"
#include "problems/slice.hpp"

namespace cli {

// Every function is collective.
class System {
 public:
  enum class HostCopy { keep, drop };

  // Ranks get whole nodes, as `settings`, or else the input, define them. Where no file has a b, it is the suite's.
  System(Session& session, const Input& input, const Settings& settings, HostCopy host_copy);

  // With all that is known of the system, unless `settings` say otherwise.
  Solver make_solver(const Context& context, const Settings& settings) const;

  // One for each b: zero, or that which came with it.
  std::vector<Vector> first_guesses(Session& session) const;

  const Matrix& a() const { return a_; }
  const std::vector<Vector>& b() const { return b_; }
  bool is_complex() const { return size(a_, "complex") != 0; }
  bool has_default_b() const { return has_default_b_; }
  std::int64_t local_rows() const { return size(a_, "local_rows"); }

  // |b - A x| / |b| for the first b, on the host, by code that the solver does not use. Needs the host copy.
  double relative_residual(const Ranks& ranks, const Vector& x) const;

 private:
  void generate(Session& session, const suite::Problem& problem, int block_size);
  void read(Session& session, const Input& input, int block_size, HostCopy host_copy);
  void read_coordinates(Session& session, const std::string& path);
  void read_input(Session& session, const std::string& name, const std::string& path);
  void read_vector_files(Session& session, const SystemFiles& files);

  Settings settings_;  // of the input
  Matrix a_;
  std::vector<Vector> b_;
  bool has_default_b_ = false;
  std::optional<suite::Slice> host_rows_;
  int unknowns_per_node_ = 1, dimensions_ = 0;
  std::vector<double> coordinates_;
  std::vector<Vector> near_null_space_, null_space_;
  Vector first_guess_, pressure_weights_;
  std::vector<int> components_;
  std::map<std::string, Matrix> matrix_inputs_;
  std::map<std::string, std::vector<Vector>> vector_inputs_;
};

// This rank's part, in host memory.
suite::Buffer<double> download(const Vector& vector, std::int64_t local_size);

}  // namespace cli
