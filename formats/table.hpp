// Columns of numbers as text, from a program or a spreadsheet.
#pragma once

#include <optional>

#include "formats/contents.hpp"

namespace formats {

struct Table {
  Index rows() const { return width == 0 ? 0 : static_cast<Index>(cells.size()) / width; }
  double at(Index row, Index column) const { return cells[row * width + column]; }

  Index width = 0;
  std::vector<double> cells;          // by rows
  std::vector<std::string> names;     // of the columns, in lower case, if a header gives them
  std::optional<double> stated_size;  // from a first line of two numbers above lines of three
};

// Leaves out titles, comments, and a first column of row numbers that the header leaves unnamed.
Table read_table(const std::string& path);

// A vector in each column. Columns named x, y and z are put in that order.
Dense read_columns(const std::string& path);

}  // namespace formats
