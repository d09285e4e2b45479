// A whole system in host memory: a built-in problem, or a file of applications/make.py.
#pragma once

#include <string>
#include <vector>

namespace peer {

struct System {
  std::vector<int> lengths, columns;
  std::vector<double> values, b;
  int unknowns_per_node = 1;

  // Throws for a name that is neither.
  explicit System(const std::string& name);

  int rows() const { return static_cast<int>(lengths.size()); }
  bool is_symmetric() const;
  double relative_residual(const std::vector<double>& x) const;

 private:
  void read_petsc(const std::string& path);
  std::vector<double> times(const std::vector<double>& x) const;
};

}  // namespace peer
