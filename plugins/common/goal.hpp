// When another library's Krylov method would stop, in the terms of Cairn's options.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "plugins/common/preconditioner.hpp"

namespace cairn::plugin {

// Collective.
inline double dot(const cairn_vector* x, const cairn_vector* y) {
  double product = 0;
  check(cairn_vector_dot(x, y, &product));
  return product;
}
inline double norm(const cairn_vector* x) { return std::sqrt(dot(x, x)); }

// `tolerance` is relative to b, and is brought into the open range that Cairn takes.
inline void set_goal(Preconditioner& solver, double tolerance, int64_t max_iterations) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size(), std::clamp(tolerance, 1e-30, 1 - 1e-15));
  solver.set_option("tolerance", text.data());
  solver.set_option("max_iterations", std::to_string(std::min<int64_t>(max_iterations, INT32_MAX)).c_str());
}

}  // namespace cairn::plugin
