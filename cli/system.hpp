// A linear system on the back end, from a file or from the suite.
#pragma once

#include <optional>
#include <string>

#include "benchmarks/suite/slice.hpp"
#include "cli/session.hpp"

namespace cli {

struct Input {
  // Throws if `text` looks like the name of a problem, but is neither that nor a file.
  Input(std::string text, const Ranks& ranks);

  // All that the solver is told about the problem.
  Settings settings() const;

  std::string name;
  std::optional<suite::Problem> problem;
};

// Every function is collective.
class System {
 public:
  enum class HostCopy { keep, drop };

  // Ranks get whole nodes, as `settings` define them. Without `rhs_path`, b is the suite's.
  System(Session& session, const Input& input, const Settings& settings, const std::optional<std::string>& rhs_path,
         HostCopy host_copy);

  const Matrix& a() const { return a_; }
  const Vector& b() const { return b_; }
  std::int64_t local_rows() const { return size(a_, "local_rows"); }

  // |b - A x| / |b| on the host, by code that the solver does not use. Needs the host copy.
  double relative_residual(const Ranks& ranks, const Vector& x) const;

 private:
  void generate(Session& session, const suite::Problem& problem, int block_size);
  void read(Session& session, const std::string& path, int block_size, HostCopy host_copy);

  Matrix a_;
  Vector b_;
  std::optional<suite::Slice> host_rows_;
};

// This rank's part, in host memory.
suite::Buffer<double> download(const Vector& vector, std::int64_t local_size);

}  // namespace cli
