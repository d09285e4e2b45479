#include "cli/reports/table.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace cli {

std::string grouped(std::int64_t value) {
  std::string digits = std::to_string(value);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string scientific(double value) {
  std::ostringstream text;
  text << std::scientific << std::setprecision(2) << value;
  return text.str();
}

std::string megabytes(std::int64_t bytes) { return fixed(static_cast<double>(bytes) / 1e6, 1); }

void print_row(const Cells& cells, const std::vector<std::size_t>& widths, std::size_t text_columns) {
  std::ostringstream text;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    text << (column < text_columns ? std::left : std::right) << std::setw(static_cast<int>(widths[column]))
         << cells[column] << "  ";
  }
  const std::string line = text.str();
  std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
}

void print_table(const std::vector<Cells>& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths;
  for (const Cells& cells : rows) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column) {
      widths[column] = std::max(widths[column], cells[column].size());
    }
  }
  for (const Cells& cells : rows) print_row(cells, widths, text_columns);
}

}  // namespace cli
