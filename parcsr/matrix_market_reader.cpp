#include "parcsr/matrix_market_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <limits>

namespace cairn {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

void split(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    for (end = start; end < line.size() && !is_blank(line[end]);) ++end;
    if (end > start) words.push_back(line.substr(start, end - start));
  }
}

// Short and printable, whatever the file holds.
std::string quote(std::string_view text) {
  constexpr std::size_t shown = 60;
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string quoted = "'";
  for (const unsigned char c : text.substr(0, shown)) {
    if (c == '\t' || (c >= ' ' && c <= '~')) {
      quoted += static_cast<char>(c);
    } else {
      quoted += {'\\', 'x', hex[c / 16], hex[c % 16]};
    }
  }
  return quoted + (text.size() > shown ? "...'" : "'");
}

// std::from_chars, but of the whole word, and with a plus sign allowed.
template <class Number>
std::errc parse(std::string_view word, Number& number) {
  if (word.size() > 1 && word[0] == '+' && word[1] != '-') word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

}  // namespace

MatrixMarketReader::MatrixMarketReader(const std::string& path) : lines_(path) {
  read_banner();
  read_comments();
  read_sizes();
}

void MatrixMarketReader::read_banner() {
  std::string banner;
  while (words_.empty() && lines_.next(line_)) {
    banner = line_;
    for (char& c : banner) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    split(banner, words_);
  }
  if (words_.size() != 5 || (words_[0] != "%%matrixmarket" && words_[0] != "%matrixmarket")) {
    lines_.fail("expected a banner such as '%%MatrixMarket matrix coordinate real general', but found ", quote(line_));
  }
  const auto choose = [&](int place, const char* what, std::initializer_list<std::string_view> choices) {
    if (std::find(choices.begin(), choices.end(), words_[place]) != choices.end()) return words_[place];
    std::string known;
    for (const std::string_view choice : choices) known += concatenate(known.empty() ? "" : ", ", choice);
    lines_.fail("the ", what, " ", quote(words_[place]), " is not one of ", known);
  };
  if (words_[3] == "complex") lines_.fail("the values are complex, and Cairn solves real systems only");

  vector_ = choose(1, "object", {"matrix", "vector"}) == "vector";
  dense_ = choose(2, "format", {"coordinate", "array"}) == "array";
  pattern_ = choose(3, "field", {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
  const auto symmetry = choose(4, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  if (symmetry != "general") mirror_ = symmetry == "skew-symmetric" ? -1 : 1;
  if (dense_ && pattern_) lines_.fail("an array holds values, so its field cannot be 'pattern'");
}

// Stops with the words of the line of sizes. A comment is free text, so one that is not understood is no error.
void MatrixMarketReader::read_comments() {
  while (lines_.next(line_)) {
    const std::size_t comment = line_.find('%');
    split(line_.substr(0, comment), words_);
    if (!words_.empty()) return;
    if (comment == std::string_view::npos) continue;
    split(line_.substr(comment + 1), words_);
    int side = 0;
    if (words_.size() == 4 && words_[0] == "ISTL_STRUCT" && words_[1] == "blocked" && words_[2] == words_[3] &&
        parse(words_[2], side) == std::errc() && side > 0) {
      block_size_ = side;
    }
  }
  lines_.fail("the file ends before its line of sizes");
}

void MatrixMarketReader::read_sizes() {
  if (vector_) {
    expect_words(dense_ ? 1 : 2, dense_ ? "the length" : "the length and the number of entries");
  } else {
    expect_words(dense_ ? 2 : 3,
                 dense_ ? "the numbers of rows and columns" : "the numbers of rows, columns and entries");
  }
  rows_ = parse_whole(words_[0], "number of rows");
  if (!vector_) columns_ = parse_whole(words_[1], "number of columns");
  if (mirror_ != 0 && rows_ != columns_) {
    lines_.fail("a matrix of ", rows_, " x ", columns_, " is not square, so it can only be 'general'");
  }
  if (!dense_) {
    promised_ = parse_whole(words_.back(), "number of entries");
    return;
  }
  if (columns_ > 0 && rows_ > std::numeric_limits<Count>::max() / 2 / columns_) {
    lines_.fail("no file holds an array of ", rows_, " x ", columns_, " values");
  }
  dense_row_ = first_dense_row(0);
  promised_ = mirror_ == 0 ? rows_ * columns_ : (rows_ - dense_row_) * (rows_ - dense_row_ + 1) / 2;
}

std::optional<MatrixMarketReader::Entry> MatrixMarketReader::next_entry() {
  if (!next_words()) {
    if (found_ < promised_) lines_.fail("the file ends after ", found_, " of the ", promised_, " entries it promises");
    return std::nullopt;
  }
  if (found_++ == promised_)
    lines_.fail("found ", quote(line_), " after the ", promised_, " entries the file promises");
  return dense_ ? parse_dense_entry() : parse_sparse_entry();
}

// Arrays go down each column. One with a symmetry lists the lower triangle, less the diagonal if it is skew.
GlobalIndex MatrixMarketReader::first_dense_row(GlobalIndex column) const {
  if (mirror_ == 0) return 0;
  return mirror_ > 0 ? column : column + 1;
}

MatrixMarketReader::Entry MatrixMarketReader::parse_dense_entry() {
  expect_words(1, "one value");
  const Entry entry = {dense_row_, dense_column_, parse_value(words_[0])};
  if (++dense_row_ == rows_) dense_row_ = first_dense_row(++dense_column_);
  return entry;
}

MatrixMarketReader::Entry MatrixMarketReader::parse_sparse_entry() {
  const std::size_t indices = vector_ ? 1 : 2;
  if (pattern_) {
    expect_words(indices, "a position with no value, since the banner says 'pattern'");
  } else {
    expect_words(indices + 1, vector_ ? "a row and a value" : "a row, a column and a value");
  }
  const Entry entry = {parse_index(words_[0], "row", rows_), vector_ ? 0 : parse_index(words_[1], "column", columns_),
                       pattern_ ? 1 : parse_value(words_.back())};

  // Mirroring a matrix that is listed in full would double it off the diagonal.
  found_upper_ |= entry.row < entry.column;
  found_lower_ |= entry.row > entry.column;
  if (mirror_ != 0 && found_upper_ && found_lower_) {
    lines_.fail("there are entries on both sides of the diagonal; list one triangle, or make the banner say 'general'");
  }
  return entry;
}

bool MatrixMarketReader::next_words() {
  while (lines_.next(line_)) {
    split(line_.substr(0, line_.find('%')), words_);
    if (!words_.empty()) return true;
  }
  return false;
}

void MatrixMarketReader::expect_words(std::size_t count, std::string_view what) const {
  if (words_.size() != count) lines_.fail("expected ", what, ", but found ", quote(line_));
}

Count MatrixMarketReader::parse_whole(std::string_view word, const char* what) const {
  Count number = 0;
  const std::errc error = parse(word, number);
  if (error == std::errc::result_out_of_range) lines_.fail("the ", what, " ", quote(word), " does not fit 64 bits");
  if (error != std::errc() || number < 0) lines_.fail("the ", what, " ", quote(word), " is not a whole number");
  return number;
}

GlobalIndex MatrixMarketReader::parse_index(std::string_view word, const char* what, GlobalIndex size) const {
  const GlobalIndex index = parse_whole(word, what);
  if (index < 1 || index > size) lines_.fail(what, " ", index, " is out of range: ", what, "s count from 1 to ", size);
  return index - 1;
}

double MatrixMarketReader::parse_value(std::string_view word) const {
  double value = 0;
  std::errc error = parse(word, value);
  if (error == std::errc::invalid_argument) {  // Fortran writes the exponent of a double with a D
    std::string respelt(word);
    for (char& c : respelt) c = c == 'D' || c == 'd' ? 'e' : c;
    error = parse(respelt, value);
  }
  if (error == std::errc::result_out_of_range) {
    lines_.fail("the value ", quote(word), " is outside the range of double precision");
  }
  if (error != std::errc()) {
    const bool comma = word.find(',') != std::string_view::npos;
    lines_.fail("the value ", quote(word), " is not a number", comma ? "; use a decimal point, and no commas" : "");
  }
  if (!std::isfinite(value)) lines_.fail("the value ", quote(word), " is not finite");
  return value;
}

}  // namespace cairn
