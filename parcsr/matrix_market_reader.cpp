#include "parcsr/matrix_market_reader.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>

namespace cairn {

MatrixMarketReader::MatrixMarketReader(const std::string& path) : text_(path) {
  read_banner();
  read_comments();
  read_sizes();
}

void MatrixMarketReader::read_banner() {
  std::string banner;
  std::vector<std::string_view> words;
  while (words.empty() && text_.next_line()) {
    banner = text_.line();
    for (char& c : banner) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    split_words(banner, words);
  }
  if (words.size() != 5 || (words[0] != "%%matrixmarket" && words[0] != "%matrixmarket")) {
    const bool numbers_only =
        (words.size() == 2 || words.size() == 4) && banner.find_first_not_of("0123456789 \t-") == std::string::npos;
    text_.fail("expected a banner such as '%%MatrixMarket matrix coordinate real general', but found ",
               quote(text_.line()),
               numbers_only ? "; for hypre's IJ files, give their name without the ending .00000" : "");
  }
  const auto choose = [&](int place, const char* what, std::initializer_list<std::string_view> choices) {
    if (std::find(choices.begin(), choices.end(), words[place]) != choices.end()) return words[place];
    std::string known;
    for (const std::string_view choice : choices) known += concatenate(known.empty() ? "" : ", ", choice);
    text_.fail("the ", what, " ", quote(words[place]), " is not one of ", known);
  };
  if (words[3] == "complex") text_.fail("the values are complex, and Cairn solves real systems only");

  vector_ = choose(1, "object", {"matrix", "vector"}) == "vector";
  dense_ = choose(2, "format", {"coordinate", "array"}) == "array";
  pattern_ = choose(3, "field", {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
  const auto symmetry = choose(4, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  if (symmetry != "general") mirror_ = symmetry == "skew-symmetric" ? -1 : 1;
  if (dense_ && pattern_) text_.fail("an array holds values, so its field cannot be 'pattern'");
}

// Stops with the words of the line of sizes. A comment is free text, so one that is not understood is no error.
void MatrixMarketReader::read_comments() {
  std::vector<std::string_view> words;
  while (text_.next_line()) {
    if (!text_.words().empty()) return;
    const std::size_t comment = text_.line().find('%');
    if (comment == std::string_view::npos) continue;
    split_words(text_.line().substr(comment + 1), words);
    int side = 0;
    if (words.size() == 4 && words[0] == "ISTL_STRUCT" && words[1] == "blocked" && words[2] == words[3] &&
        parse_number(words[2], side) == std::errc() && side > 0) {
      block_size_ = side;
    }
  }
  text_.fail("the file ends before its line of sizes");
}

void MatrixMarketReader::read_sizes() {
  if (vector_) {
    text_.expect_words(dense_ ? 1 : 2, dense_ ? "the length" : "the length and the number of entries");
  } else {
    text_.expect_words(dense_ ? 2 : 3,
                       dense_ ? "the numbers of rows and columns" : "the numbers of rows, columns and entries");
  }
  rows_ = text_.parse_whole(text_.words()[0], "number of rows");
  if (!vector_) columns_ = text_.parse_whole(text_.words()[1], "number of columns");
  if (mirror_ != 0 && rows_ != columns_) {
    text_.fail("a matrix of ", rows_, " x ", columns_, " is not square, so it can only be 'general'");
  }
  if (!dense_) {
    promised_ = text_.parse_whole(text_.words().back(), "number of entries");
    return;
  }
  if (columns_ > 0 && rows_ > std::numeric_limits<Count>::max() / 2 / columns_) {
    text_.fail("no file holds an array of ", rows_, " x ", columns_, " values");
  }
  dense_row_ = first_dense_row(0);
  promised_ = mirror_ == 0 ? rows_ * columns_ : (rows_ - dense_row_) * (rows_ - dense_row_ + 1) / 2;
}

std::optional<FileEntry> MatrixMarketReader::next_entry() {
  if (!text_.next_words()) {
    if (found_ < promised_) text_.fail("the file ends after ", found_, " of the ", promised_, " entries it promises");
    return std::nullopt;
  }
  if (found_++ == promised_)
    text_.fail("found ", quote(text_.line()), " after the ", promised_, " entries the file promises");
  return dense_ ? parse_dense_entry() : parse_sparse_entry();
}

// Arrays go down each column. One with a symmetry lists the lower triangle, less the diagonal if it is skew.
GlobalIndex MatrixMarketReader::first_dense_row(GlobalIndex column) const {
  if (mirror_ == 0) return 0;
  return mirror_ > 0 ? column : column + 1;
}

FileEntry MatrixMarketReader::parse_dense_entry() {
  text_.expect_words(1, "one value");
  const FileEntry entry = {dense_row_, dense_column_, text_.parse_value(text_.words()[0])};
  if (++dense_row_ == rows_) dense_row_ = first_dense_row(++dense_column_);
  return entry;
}

FileEntry MatrixMarketReader::parse_sparse_entry() {
  const std::size_t indices = vector_ ? 1 : 2;
  if (pattern_) {
    text_.expect_words(indices, "a position with no value, since the banner says 'pattern'");
  } else {
    text_.expect_words(indices + 1, vector_ ? "a row and a value" : "a row, a column and a value");
  }
  const FileEntry entry = {parse_index(text_.words()[0], "row", rows_),
                           vector_ ? 0 : parse_index(text_.words()[1], "column", columns_),
                           pattern_ ? 1 : text_.parse_value(text_.words().back())};

  // Mirroring a matrix that is listed in full would double it off the diagonal.
  found_upper_ |= entry.row < entry.column;
  found_lower_ |= entry.row > entry.column;
  if (mirror_ != 0 && found_upper_ && found_lower_) {
    text_.fail("there are entries on both sides of the diagonal; list one triangle, or make the banner say 'general'");
  }
  return entry;
}

GlobalIndex MatrixMarketReader::parse_index(std::string_view word, const char* what, GlobalIndex size) const {
  const GlobalIndex index = text_.parse_whole(word, what);
  if (index < 1 || index > size) text_.fail(what, " ", index, " is out of range: ", what, "s count from 1 to ", size);
  return index - 1;
}

}  // namespace cairn
