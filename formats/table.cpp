#include "formats/table.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>
#include <utility>

#include "io/word_reader.hpp"

namespace formats {
namespace {

using Fields = std::vector<std::string_view>;

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

// 0 stands for runs of blanks.
char separator_of(std::string_view line) {
  for (const char separator : {';', '|', '\t', ','}) {
    if (trimmed(line, " \t").find(separator) != std::string_view::npos) return separator == '\t' ? '\0' : separator;
  }
  return 0;
}

void split(std::string_view line, char separator, Fields& fields) {
  if (separator == 0) {
    cairn::split_words(line, fields);
  } else {
    fields.clear();
    for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
      end = std::min(line.find(separator, start), line.size());
      fields.push_back(line.substr(start, end - start));
    }
  }
  for (std::string_view& field : fields) field = trimmed(field, " \t\"'");
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

// "5%" and a spreadsheet's "#N/A" are bad values, and not comments.
std::string_view without_comment(std::string_view line) {
  const std::size_t mark = line.find_first_of("#%");
  if (mark == std::string_view::npos || (mark > 0 && line[mark - 1] != ' ' && line[mark - 1] != '\t')) return line;
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(mark, error.size()) == error) return line;
  }
  return line.substr(0, mark);
}

bool is_number(std::string_view word) {
  double ignored = 0;
  return cairn::parse_number(word, ignored) == std::errc();
}

// Such a line is data, so that a damaged first entry is an error and never passes for a title.
bool starts_like_number(std::string_view line) {
  line = trimmed(line, " \t\"'");
  return is_number(line.substr(0, line.find_first_of(" \t,;|\""))) || line.find_first_of("0123456789+-.([#") == 0;
}

std::vector<std::string> column_names(std::string header, char separator) {
  for (char& c : header) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  Fields fields;
  split(header, separator, fields);
  return {fields.begin(), fields.end()};
}

bool counts_rows(const Table& table) {
  for (Index row = 0; row < table.rows(); ++row) {
    if (table.at(row, 0) != table.at(0, 0) + static_cast<double>(row)) return false;
  }
  return table.width > 1 && (table.at(0, 0) == 0 || table.at(0, 0) == 1);
}

void drop_first_column(Table& table) {
  Index kept = 0;
  for (Index k = 0; k < static_cast<Index>(table.cells.size()); ++k) {
    if (k % table.width != 0) table.cells[kept++] = table.cells[k];
  }
  table.cells.resize(kept);
  table.names.erase(table.names.begin());
  --table.width;
}

// "1,5" is two numbers, or one with a decimal comma.
bool may_be_decimal_comma(const Fields& fields, std::string_view line) {
  return fields.size() % 2 == 0 && line.find('.') == std::string_view::npos &&
         line.find(", ") == std::string_view::npos && fields[1].find_first_of("0123456789") == 0;
}

}  // namespace

Table read_table(const std::string& path) {
  cairn::WordReader text(path);
  Table table;
  std::string header;
  Fields fields;
  char separator = 0;
  bool decimal_commas = true, header_is_comment = false;
  for (std::string_view whole; text.next(whole);) {
    const std::string_view line = without_comment(whole);
    const bool blank = trimmed(line, " \t,;|\"").empty(), first = table.width == 0;
    if (first && (blank ? line.size() < whole.size() : !starts_like_number(line))) {
      header = blank ? trimmed(whole, "#% ") : line;  // numpy.savetxt writes its header as a comment
      header_is_comment = blank;
      continue;
    }
    if (blank) continue;
    if (first) separator = separator_of(line);
    split(line, separator, fields);
    const auto width = static_cast<Index>(fields.size());
    const bool ends_empty = separator != 0 && trimmed(line, " \t\"").back() == separator;
    if (first && ends_empty && column_names(header, separator).size() > fields.size())
      text.fail("a column has no value");
    if (table.rows() == 1 && table.width == 2 && width == 3 && !table.stated_size) {
      table.stated_size = std::exchange(table.cells, {}).front();
    } else if (!first && width != table.width) {
      text.fail("expected ", table.width, " numbers as on the lines before, but found ", cairn::quote(line));
    }
    table.width = width;
    for (const std::string_view field : fields) table.cells.push_back(text.parse_value(field));
    decimal_commas = decimal_commas && separator == ',' && may_be_decimal_comma(fields, line);
  }
  cairn::refuse_cut_number(path);
  if (table.cells.empty()) refuse(path, " has no line of numbers, and is in no format that Cairn knows");

  table.names = column_names(header, separator);
  if (static_cast<Index>(table.names.size()) != table.width) table.names.clear();
  if (decimal_commas && table.names.empty()) {
    refuse(path,
           " may have decimal commas or columns of whole numbers; use decimal points, or name the columns in a header");
  }
  if (!table.names.empty() && table.names.front().empty() && counts_rows(table)) {
    drop_first_column(table);
  } else if (!table.names.empty() && !header_is_comment && is_number(table.names.back())) {
    refuse(path, " starts with ", cairn::quote(header), ", which is neither a header nor all numbers");
  }
  return table;
}

Dense read_columns(const std::string& path) {
  Table table = read_table(path);
  if (table.stated_size) refuse(path, " has a first line that is shorter than the others; remove it");
  static const std::set<std::string> numbering = {"i", "id", "index", "n", "node", "row"};
  if (counts_rows(table) && !table.names.empty() && numbering.count(table.names.front()) > 0) drop_first_column(table);
  if (counts_rows(table) && table.names.empty() && table.rows() > 2) {
    refuse(path,
           " has a first column that counts the rows; name it 'index' in a header to leave it out, or 'x' to keep it");
  }
  std::vector<Index> order(table.width);
  std::iota(order.begin(), order.end(), 0);
  const auto is_axis = [](const std::string& name) { return name == "x" || name == "y" || name == "z"; };
  if (!table.names.empty() && std::all_of(table.names.begin(), table.names.end(), is_axis)) {
    std::stable_sort(order.begin(), order.end(), [&](Index i, Index j) { return table.names[i] < table.names[j]; });
  }
  Dense dense = {table.rows(), table.width, {}};
  dense.values.reserve(table.cells.size());
  for (const Index column : order) {
    for (Index row = 0; row < dense.rows; ++row) dense.values.push_back(table.at(row, column));
  }
  return dense;
}

}  // namespace formats
