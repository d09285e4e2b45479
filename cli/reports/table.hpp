// Numbers and tables as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace cli {

// As 1,234,567.
std::string grouped(std::int64_t value);
std::string fixed(double value, int decimals);
std::string scientific(double value);
std::string megabytes(std::int64_t bytes);

using Cells = std::vector<std::string>;

// Prints to standard output. The first `text_columns` are aligned left, and the others right.
void print_row(const Cells& cells, const std::vector<std::size_t>& widths, std::size_t text_columns);
void print_table(const std::vector<Cells>& rows, std::size_t text_columns);

}  // namespace cli
