// The benchmark suite's linear systems, named "kind:size" or "kind:size:box". Each is defined row by row, so any rank
// can build any slice.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace suite {

using Index = std::int64_t;
// Columns and values.
using Entries = std::vector<std::pair<Index, double>>;
// Appends the entries of a row, in any order. Several threads may call it at once.
using RowFunction = std::function<void(Index row, Entries& entries)>;

struct Kind {
  const char* name;
  int dimensions;
  Index rows_at_size_one;
  int max_row_entries;
  int unknowns_per_node;
  bool symmetric;
  bool in_grid_order;  // a row for each point, with x fastest
  RowFunction (*define)(Index size);
  // Where a node lies; only for the problems whose solver may be told.
  std::array<double, 3> (*locate)(Index size, Index node) = nullptr;
};

struct Problem {
  Kind kind;
  Index size;
  Index rows;
  // Unless it is 0, the rows are numbered box by box, with so many points along a box's side.
  Index box;

  RowFunction define() const;
};

const std::vector<Kind>& kinds();
// The problems on which published timings are taken.
const std::vector<std::string>& standard_problems();

// Builds nothing. Throws std::invalid_argument for a bad name, and std::length_error if the entries of one of `ranks`
// equal slices might not fit 32 bits.
Problem parse_problem(const std::string& name, int ranks = 1);

// Entry `row` of every problem's b.
double right_hand_side(Index row);

}  // namespace suite
