#include "sparse/ldlt/ordering.hpp"

#include <algorithm>
#include <numeric>

#include "utilities/error.hpp"

namespace cairn::ldlt {
namespace {

Pattern graph_among(const Pattern& a, const std::vector<Index>& rows) {
  const std::vector<Index> vertices = places_in(rows, a.rows());
  const auto for_each_half_edge = [&](const auto& visit) {
    for (const Index row : rows) {
      for (const Index k : a.entries(row)) {
        const Index column = a.columns[k];
        if (column == row || vertices[column] == none) continue;
        visit(vertices[row], vertices[column]);
        const auto mirror = a.columns.begin() + a.offsets[column];
        if (!std::binary_search(mirror, mirror + a.entries(column).size(), row)) visit(vertices[column], vertices[row]);
      }
    }
  };
  Pattern graph{std::vector<Index>(rows.size() + 1), {}};
  for_each_half_edge([&](Index from, Index /*to*/) { ++graph.offsets[from]; });
  graph.columns.resize(checked_index(std::accumulate(graph.offsets.begin(), graph.offsets.end(), Count{0}), "edges"));
  std::partial_sum(graph.offsets.begin(), graph.offsets.end(), graph.offsets.begin());
  for_each_half_edge([&](Index from, Index to) { graph.columns[--graph.offsets[from]] = to; });
  for (const Index vertex : Range{0, graph.rows()}) {
    std::sort(graph.columns.begin() + graph.offsets[vertex], graph.columns.begin() + graph.offsets[vertex + 1]);
  }
  return graph;
}

}  // namespace

Ordering order_rows(const Pattern& a, const std::vector<unsigned char>& free) {
  std::vector<Index> chosen;
  for (const Index row : Range{0, a.rows()}) {
    if (free.empty() || free[row] != 0) chosen.push_back(row);
  }
  std::vector<Index> rows = nested_dissection(graph_among(a, chosen));
  for (Index& row : rows) row = chosen[row];
  return {rows, graph_among(a, rows)};
}

}  // namespace cairn::ldlt
