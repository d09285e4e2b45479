#include "formats/triplets.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>

#include "formats/table.hpp"

namespace formats {
namespace {

constexpr const char* add_banner = "add a Matrix Market banner and a line of sizes";

// Which column of the table holds what.
struct Layout {
  Index row = 0, column = 1, value = 2;
};

Layout layout_of(const std::string& path, const Table& table) {
  const auto find = [&](std::initializer_list<std::string_view> names) {
    return std::find_first_of(table.names.begin(), table.names.end(), names.begin(), names.end()) - table.names.begin();
  };
  const Index row = find({"i", "r", "row", "rows"}), column = find({"j", "c", "col", "cols", "column", "columns"});
  const auto absent = static_cast<Index>(table.names.size());
  if (row != absent && column != absent && table.width == 3) return {row, column, 3 - row - column};
  if (table.width != 3) {
    refuse(path, " has ", table.width,
           " numbers on a line, but a matrix as text needs three: a row, a column and a value");
  }
  if ((row != absent && row != 0) || (column != absent && column != 1)) {
    refuse(path, " has a header that does not say which column is which; name them row, column and value");
  }
  return {};
}

Index index_at(const std::string& path, const Table& table, Index line, Index column) {
  const double index = table.at(line, column);
  if (index < 0 || index > 1e15 || index != std::floor(index)) {
    refuse(path, " is read as triplets of a row, a column and a value, but triplet ", line + 1, " has the index ",
           index);
  }
  return static_cast<Index>(index);
}

// "n n entries" looks like an entry in the last place of the diagonal.
bool starts_with_sizes(const std::string& path, const Table& table) {
  const double size = table.at(0, 0);
  if (table.at(0, 1) != size || table.at(0, 2) != static_cast<double>(table.rows() - 1) || table.rows() == 1)
    return false;
  double largest = 0;
  bool has_corner = false;
  for (Index line = 1; line < table.rows(); ++line) {
    largest = std::max({largest, table.at(line, 0), table.at(line, 1)});
    has_corner = has_corner || (table.at(line, 0) == size && table.at(line, 1) == size);
  }
  if (largest == size && !has_corner) refuse(path, " starts with either an entry or its sizes; ", add_banner);
  return largest <= size;
}

// A matrix that can be solved has entries in its first and last rows and columns, which shows its base and its size.
void count_from_zero(const std::string& path, std::optional<double> stated_size, Sparse& a) {
  const auto [first_row, last_row] = std::minmax_element(a.row_indices.begin(), a.row_indices.end());
  const auto [first_column, last_column] = std::minmax_element(a.column_indices.begin(), a.column_indices.end());
  const Index base = *first_row;
  a.rows = *last_row + 1 - base;
  a.columns = *last_column + 1 - base;
  if (base > 1 || *first_column != base) {
    refuse(path, " holds triplets with rows ", base, " to ", *last_row, " and columns ", *first_column, " to ",
           *last_column, ", which does not show whether they count from 0 or 1; count from 1, and ", add_banner);
  }
  if (stated_size && *stated_size != static_cast<double>(a.rows)) {
    refuse(path, " has a first line that lacks a value, or that gives ", *stated_size, " rows where the triplets have ",
           a.rows);
  }
  for (Index& row : a.row_indices) row -= base;
  for (Index& column : a.column_indices) column -= base;
}

void refuse_one_triangle(const std::string& path, const Sparse& a) {
  bool above = false, below = false;
  for (std::size_t k = 0; k < a.values.size(); ++k) {
    above = above || a.row_indices[k] < a.column_indices[k];
    below = below || a.row_indices[k] > a.column_indices[k];
  }
  if (above == below) return;
  refuse(path, " holds triplets of one triangle only; ", add_banner, ", which says whether it is symmetric or general");
}

}  // namespace

Sparse read_triplets(const std::string& path) {
  const Table table = read_table(path);
  const Layout layout = layout_of(path, table);
  std::optional<double> size = table.stated_size;
  const bool has_sizes = !size && layout.value == 2 && starts_with_sizes(path, table);
  if (has_sizes) size = table.at(0, 0);

  Sparse a;
  for (Index line = has_sizes ? 1 : 0; line < table.rows(); ++line) {
    const Index row = index_at(path, table, line, layout.row);
    a.add(row, index_at(path, table, line, layout.column), table.at(line, layout.value));
  }
  count_from_zero(path, size, a);
  refuse_one_triangle(path, a);
  if (table.rows() == 3 && a.rows < 3) refuse(path, " holds either three triplets or a dense matrix; ", add_banner);
  require_enough_entries(path, std::max(a.rows, a.columns), table.rows());
  return a;
}

}  // namespace formats
