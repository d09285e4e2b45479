#include "io/matrix_market_header.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>

namespace cairn {
namespace {

void read_banner(WordReader& text, MatrixMarketHeader& header) {
  std::string banner;
  std::vector<std::string_view> words;
  while (words.empty() && text.next_line()) {
    banner = text.line();
    for (char& c : banner) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    split_words(banner, words);
  }
  if (words.size() != 5 || (words[0] != "%%matrixmarket" && words[0] != "%matrixmarket")) {
    const bool numbers_only =
        (words.size() == 2 || words.size() == 4) && banner.find_first_not_of("0123456789 \t-") == std::string::npos;
    text.fail("expected a banner such as '%%MatrixMarket matrix coordinate real general', but found ",
              quote(text.line()),
              numbers_only ? "; for hypre's IJ files, give their name without the ending .00000" : "");
  }
  const auto choose = [&](int place, const char* what, std::initializer_list<std::string_view> choices) {
    if (std::find(choices.begin(), choices.end(), words[place]) != choices.end()) return words[place];
    std::string known;
    for (const std::string_view choice : choices) known += concatenate(known.empty() ? "" : ", ", choice);
    text.fail("the ", what, " ", quote(words[place]), " is not one of ", known);
  };

  header.vector = choose(1, "object", {"matrix", "vector"}) == "vector";
  header.dense = choose(2, "format", {"coordinate", "array"}) == "array";
  const auto field = choose(3, "field", {"real", "double", "integer", "unsigned-integer", "pattern", "complex"});
  header.pattern = field == "pattern";
  header.is_complex = field == "complex";
  const auto symmetry = choose(4, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  if (symmetry != "general") header.mirror = symmetry == "skew-symmetric" ? -1 : 1;
  header.hermitian = symmetry == "hermitian";
  if (header.dense && header.pattern) text.fail("an array holds values, so its field cannot be 'pattern'");
}

// Stops with the words of the line of sizes. A comment is free text, so one that is not understood is no error.
void read_comments(WordReader& text, MatrixMarketHeader& header) {
  std::vector<std::string_view> words;
  while (text.next_line()) {
    if (!text.words().empty()) return;
    const std::size_t comment = text.line().find('%');
    if (comment == std::string_view::npos) continue;
    split_words(text.line().substr(comment + 1), words);
    int side = 0;
    if (words.size() == 4 && words[0] == "ISTL_STRUCT" && words[1] == "blocked" && words[2] == words[3] &&
        parse_number(words[2], side) == std::errc() && side > 0) {
      header.block_size = side;
    }
  }
  text.fail("the file ends before its line of sizes");
}

void read_sizes(WordReader& text, MatrixMarketHeader& header) {
  if (header.vector) {
    text.expect_words(header.dense ? 1 : 2, header.dense ? "the length" : "the length and the number of entries");
  } else {
    text.expect_words(header.dense ? 2 : 3,
                      header.dense ? "the numbers of rows and columns" : "the numbers of rows, columns and entries");
  }
  header.rows = text.parse_whole(text.words()[0], "number of rows");
  if (!header.vector) header.columns = text.parse_whole(text.words()[1], "number of columns");
  if (header.is_complex && std::max(header.rows, header.columns) > std::numeric_limits<Count>::max() / 2) {
    text.fail("no complex matrix has ", header.rows, " x ", header.columns, " entries");
  }
  if (header.mirror != 0 && header.rows != header.columns) {
    text.fail("a matrix of ", header.rows, " x ", header.columns, " is not square, so it can only be 'general'");
  }
  if (!header.dense) {
    header.entries = text.parse_whole(text.words().back(), "number of entries");
    return;
  }
  if (header.columns > 0 && header.rows > std::numeric_limits<Count>::max() / 2 / header.columns) {
    text.fail("no file holds an array of ", header.rows, " x ", header.columns, " values");
  }
  header.entries = header.listed_before(header.columns);
}

}  // namespace

MatrixMarketHeader read_matrix_market_header(WordReader& text) {
  MatrixMarketHeader header;
  read_banner(text, header);
  read_comments(text, header);
  read_sizes(text, header);
  header.lines = text.lines_read();
  return header;
}

}  // namespace cairn
