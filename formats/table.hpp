// Columns of numbers as text, from a program or a spreadsheet.
#pragma once

#include "formats/contents.hpp"

namespace formats {

struct Table {
  Index rows() const { return width == 0 ? 0 : static_cast<Index>(cells.size()) / width; }
  double at(Index row, Index column) const { return cells[row * width + column]; }

  Index width = 0;
  std::vector<double> cells;       // by rows
  std::vector<std::string> names;  // of the columns, in lower case, if a header gives them
  std::vector<Index> sizes;        // a first line of whole numbers that is shorter than the others
};

// Leaves out titles, comments, and a first column of row numbers that the header leaves unnamed.
Table read_table(const std::string& path);

// A vector in each column.
Dense read_columns(const std::string& path);

}  // namespace formats
