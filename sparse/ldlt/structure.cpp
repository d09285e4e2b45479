#include "sparse/ldlt/structure.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "utilities/error.hpp"

namespace cairn::ldlt {
namespace {

Index checked_entries(Count entries) {
  constexpr Count limit = 2'000'000'000;
  if (entries > limit) throw Error(Status::too_large, "the LDLT factor would have over ", limit, " entries");
  return static_cast<Index>(entries);
}

struct EliminationTree {
  std::vector<Index> parents;
  std::vector<Index> below;  // the nonzeros under the diagonal in each column
  Count nonzeros = 0;
};

// Row i of L has its nonzeros on the paths from the nonzeros of row i of A up to i.
EliminationTree elimination_tree(const Pattern& graph) {
  const Index size = graph.rows();
  EliminationTree tree{std::vector<Index>(size, none), std::vector<Index>(size), size};
  std::vector<Index> latest_row(size);
  for (const Index row : Range{0, size}) {
    latest_row[row] = row;
    for (const Index k : graph.entries(row)) {
      for (Index column = graph.columns[k]; column < row && latest_row[column] != row; column = tree.parents[column]) {
        latest_row[column] = row;
        ++tree.below[column];
        ++tree.nonzeros;
        if (tree.parents[column] == none) tree.parents[column] = row;
      }
    }
    checked_entries(tree.nonzeros);
  }
  return tree;
}

Count panel_entries(Count width, Count below) { return width * (width + 1) / 2 + width * below; }

// For each column, the last column of its supernode.
std::vector<Index> amalgamate(const EliminationTree& tree, Index padding) {
  const auto size = static_cast<Index>(tree.parents.size());
  std::vector<Index> heads(size);
  std::vector<Count> widths(size, 1);
  std::vector<Count> zeros(size);
  for (const Index column : Range{0, size}) {
    heads[column] = column;
    const Index parent = tree.parents[column];
    if (parent == none) continue;
    const Count below = widths[parent] + tree.below[parent];
    const Count added = widths[column] * (below - tree.below[column]);
    if (added > 0 && zeros[column] + added > padding + panel_entries(widths[column], below) / 16) continue;
    heads[column] = parent;
    widths[parent] += widths[column];
    zeros[parent] += zeros[column] + added;
  }
  for (Index column = size - 1; column >= 0; --column) heads[column] = heads[heads[column]];
  return heads;
}

// Fills in the parents, children and levels, and returns the supernode of each head.
std::vector<Index> number_supernodes(const EliminationTree& tree, const std::vector<Index>& heads,
                                     Structure& structure) {
  const auto size = static_cast<Index>(heads.size());
  const auto parent_head = [&](Index head) { return tree.parents[head] == none ? size : heads[tree.parents[head]]; };
  std::vector<Index> first_child(size + 1, none);
  std::vector<Index> next_sibling(size);
  for (const Index column : Range{0, size}) {
    if (heads[column] == column) next_sibling[column] = std::exchange(first_child[parent_head(column)], column);
  }

  // Breadth first from a parent of all roots, and then backwards.
  std::vector<Index> queue{size};
  std::vector<Index> level_ends{1};
  for (Index next = 0; next < level_ends.back(); ++next) {
    for (Index child = first_child[queue[next]]; child != none; child = next_sibling[child]) queue.push_back(child);
    const auto queued = static_cast<Index>(queue.size());
    if (next + 1 == level_ends.back() && queued > level_ends.back()) level_ends.push_back(queued);
  }
  std::reverse(queue.begin(), queue.end());
  for (auto end = level_ends.rbegin(); end != level_ends.rend(); ++end) {
    structure.level_starts.push_back(level_ends.back() - *end);
  }

  std::vector<Index> numbers = places_in(queue, size + 1);
  structure.child_starts.resize(queue.size() + 1);
  for (const Index supernode : Range{0, numbers[size]}) {
    structure.parents.push_back(numbers[parent_head(queue[supernode])]);
    ++structure.child_starts[structure.parents.back() + 1];
  }
  std::partial_sum(structure.child_starts.begin(), structure.child_starts.end(), structure.child_starts.begin());
  return numbers;
}

// Fills in the runs of columns, places and entries, and returns the vertex of each column.
std::vector<Index> number_columns(const EliminationTree& tree, const std::vector<Index>& heads,
                                  const std::vector<Index>& numbers, Structure& structure) {
  std::vector<Index> vertices(heads.size());
  std::iota(vertices.begin(), vertices.end(), 0);
  std::stable_sort(vertices.begin(), vertices.end(),
                   [&](Index a, Index b) { return numbers[heads[a]] < numbers[heads[b]]; });
  for (const Index column : Range{0, static_cast<Index>(vertices.size())}) {
    const Index vertex = vertices[column];
    if (heads[vertex] != vertex) continue;
    const Index width = column + 1 - structure.column_starts.back();
    const Index below = tree.below[vertex];
    structure.entry_starts.push_back(checked_entries(structure.entry_starts.back() + panel_entries(width, below)));
    structure.place_starts.push_back(structure.place_starts.back() + width + below);
    structure.column_starts.push_back(column + 1);
  }
  return vertices;
}

// A panel has the rows that its columns have in A, and those that its children have left.
void list_rows(const Pattern& graph, const std::vector<Index>& vertices, Structure& structure) {
  const std::vector<Index> columns = places_in(vertices, graph.rows());
  std::vector<Index> latest_place(vertices.size(), none);
  std::vector<Index>& rows = structure.rows;
  rows.reserve(structure.place_starts.back());
  structure.in_parent.assign(structure.place_starts.back(), none);
  for (const Index supernode : Range{0, structure.supernodes()}) {
    const Range own = structure.columns(supernode);
    const Range places = structure.places(supernode);
    const auto add = [&](Index row) {
      if (row >= own.first && std::exchange(latest_place[row], places.first) < places.first) rows.push_back(row);
    };
    for (const Index column : own) {
      add(column);
      for (const Index k : graph.entries(vertices[column])) add(columns[graph.columns[k]]);
    }
    for (const Index child : structure.children(supernode)) {
      for (const Index place : structure.places_below(child)) add(rows[place]);
    }
    std::sort(rows.begin() + places.first, rows.end());
    for (const Index place : places) latest_place[rows[place]] = place;
    for (const Index child : structure.children(supernode)) {
      for (const Index place : structure.places_below(child)) {
        structure.in_parent[place] = latest_place[rows[place]] - places.first;
      }
    }
  }
}

}  // namespace

Structure analyse(const Ordering& ordering, Index padding) {
  const EliminationTree tree = elimination_tree(ordering.graph);
  const std::vector<Index> heads = amalgamate(tree, padding);
  Structure structure;
  structure.nonzeros = tree.nonzeros;
  const std::vector<Index> numbers = number_supernodes(tree, heads, structure);
  const std::vector<Index> vertices = number_columns(tree, heads, numbers, structure);
  list_rows(ordering.graph, vertices, structure);
  for (const Index vertex : vertices) structure.order.push_back(ordering.rows[vertex]);
  return structure;
}

}  // namespace cairn::ldlt
