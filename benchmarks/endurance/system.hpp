// One of the suite's problems in the library's hands, through the C API.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "api/owned.hpp"
#include "problems/slice.hpp"

namespace endurance {

using cairn::Owned;

// The library's default.
constexpr double tolerance = 1e-8;

struct LibraryError : std::runtime_error {
  explicit LibraryError(cairn_status code) : std::runtime_error(cairn_last_error()), status(code) {}

  cairn_status status;
};

inline void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw LibraryError(status);
}

inline void require(bool condition, const std::string& complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

struct Settings {
  std::string backend;
  std::vector<std::string> options;  // NAME=VALUE
};

Owned<cairn_context> open_context(const Settings& settings);
Owned<cairn_solver> new_solver(cairn_context* context);
double statistic(const cairn_context* context, const char* name);
double statistic(const cairn_solver* solver, const char* name);

class System {
 public:
  System(cairn_context* context, const std::string& problem);

  suite::Index rows() const { return slice_.rows; }
  const cairn_matrix* matrix() const { return matrix_.get(); }

  // The matrix becomes the problem's, with its diagonal times the factor.
  void scale_diagonal(double factor);
  // From zero.
  std::vector<double> solve(cairn_solver* solver) const;
  // Relative, and for the problem's own matrix.
  double residual(const std::vector<double>& x) const;

 private:
  cairn_context* context_;
  suite::Slice slice_;
  suite::Buffer<double> b_;
  Owned<cairn_matrix> matrix_;
};

}  // namespace endurance
