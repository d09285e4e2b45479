// The order of elimination.
#pragma once

#include "sparse/ldlt/pattern.hpp"

namespace cairn::ldlt {

struct Ordering {
  std::vector<Index> rows;  // of A, as they are eliminated
  Pattern graph;            // of A + A^T off the diagonal, with each row named by its place in `rows`
};

// Of the rows whose flag is set, or of all if there are no flags.
Ordering order_rows(const Pattern& a, const std::vector<unsigned char>& free = {});

// The vertices of a symmetric graph without loops, each separator after the parts that it separates.
std::vector<Index> nested_dissection(const Pattern& graph);

}  // namespace cairn::ldlt
