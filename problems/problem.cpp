#include "problems/problem.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "problems/boxes.hpp"
#include "problems/definitions.hpp"
#include "problems/grid.hpp"

namespace suite {
namespace {

const Kind& find_kind(const std::string& name) {
  std::string known;
  for (const Kind& kind : kinds()) {
    if (name == kind.name) return kind;
    known += (known.empty() ? "" : ", ") + std::string(kind.name);
  }
  throw std::invalid_argument("there is no problem of the kind '" + name + "'; the kinds are " + known);
}

// Saturates where the digits do not fit an Index.
Index parse_size(const std::string& digits, const Kind& kind) {
  Index size = std::numeric_limits<Index>::max();
  const bool plain =
      !digits.empty() && std::all_of(digits.begin(), digits.end(), [](char c) { return c >= '0' && c <= '9'; });
  std::from_chars(digits.data(), digits.data() + digits.size(), size);
  if (!plain || size == 0) {
    throw std::invalid_argument("the size of a problem is a whole number from 1 up, as in " + std::string(kind.name) +
                                ":2, but got '" + digits + "'");
  }
  return size;
}

Index parse_box(const std::string& digits, const Kind& kind, Index size) {
  if (!kind.in_grid_order) throw std::invalid_argument(std::string(kind.name) + " cannot be numbered in boxes");
  const Index box = parse_size(digits, kind);
  if (size % box != 0) {
    throw std::invalid_argument("boxes of side " + digits + " do not fill a grid of side " + std::to_string(size));
  }
  return box;
}

}  // namespace

RowFunction Problem::define() const {
  return box == 0 ? kind.define(size) : in_boxes(kind.define(size), {kind.dimensions, size, box});
}

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = {
      {"lap7", 3, 1, 7, 1, true, true, laplace7},
      {"lap27", 3, 1, 27, 1, true, true, laplace27},
      {"aniso", 2, 1, 9, 1, true, true, rotated_anisotropy},
      {"reservoir", 3, 1, 7, 1, true, true, reservoir},
      {"convection", 3, 1, 7, 1, false, true, convection},
      {"tet", 3, 1, 15, 1, true, false, tetrahedra},
      {"shuffled", 3, 1, 15, 1, true, false, shuffled_tetrahedra},
      {"elasticity", 3, 3, 81, 3, true, false, elasticity, elasticity_node},
      {"spe10", 3, spe10_cells, 7, 1, true, false, spe10},
  };
  return all;
}

const std::vector<std::string>& standard_problems() {
  static const std::vector<std::string> names = {"lap7:256",       "lap27:160",   "aniso:3072",    "reservoir:200",
                                                 "convection:200", "tet:160",     "elasticity:72", "spe10:1",
                                                 "tet:48",         "shuffled:128"};
  return names;
}

Problem parse_problem(const std::string& name, int ranks) {
  const auto colon = name.find(':');
  const Kind& kind = find_kind(name.substr(0, colon));
  const std::string sizes = colon == std::string::npos ? "" : name.substr(colon + 1);
  const auto second_colon = sizes.find(':');
  const Index size = parse_size(sizes.substr(0, second_colon), kind);
  const Index box = second_colon == std::string::npos ? 0 : parse_box(sizes.substr(second_colon + 1), kind, size);
  const double rows = static_cast<double>(kind.rows_at_size_one) * std::pow(size, kind.dimensions);
  constexpr auto limit = std::numeric_limits<std::int32_t>::max();
  if (rows * kind.max_row_entries / ranks > limit) {
    throw std::length_error(name + " would give a rank more than " + std::to_string(limit) +
                            " entries; use a smaller size or more ranks");
  }
  return {kind, size, std::llround(rows), box};
}

double right_hand_side(Index row) { return noise(static_cast<std::uint64_t>(row) ^ 0x5eed000000000000ULL); }

}  // namespace suite
