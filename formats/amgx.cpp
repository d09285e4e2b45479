#include "formats/amgx.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "io/matrix_market_header.hpp"

namespace formats {
namespace {

struct Extras {
  int block_size = 1, base = 1;
  bool diagonal = false, rhs = false, solution = false;
};

void read_keywords(const cairn::WordReader& text, const std::vector<std::string_view>& words, Extras& extras) {
  constexpr Index largest_block = 1024;
  bool sized = false;
  for (const std::string_view word : words) {
    extras.diagonal = extras.diagonal || word == "diagonal";
    extras.rhs = extras.rhs || word == "rhs";
    extras.solution = extras.solution || word == "solution";
    if (word == "base0") extras.base = 0;
    if (word.find_first_of("0123456789") != 0) continue;
    const Index size = text.parse_whole(word, "block size", 1);
    if (size > largest_block || (sized && size != extras.block_size)) {
      text.fail("blocks must be square, with a side of at most ", largest_block);
    }
    extras.block_size = static_cast<int>(size);
    sized = true;
  }
}

std::optional<Extras> read_extras(const std::string& path) {
  std::optional<Extras> extras;
  std::vector<std::string_view> words;
  for (cairn::WordReader text(path); text.next_line() && text.words().empty();) {
    std::string line(text.line());
    for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    cairn::split_words(line, words);
    if (words.empty() || (words[0] != "%%amgx" && words[0] != "%%nvamg")) continue;
    read_keywords(text, words, extras ? *extras : extras.emplace());
  }
  return extras;
}

Sparse read_entries(cairn::WordReader& text, const cairn::MatrixMarketHeader& header, int base) {
  const auto index = [&](int place, const char* what, Index size) {
    const Index number = text.parse_whole(text.words()[place], what) - base;
    if (number < 0 || number >= size)
      text.fail(what, " ", number + base, " is out of range: ", what, "s count from ", base, " to ", size - 1 + base);
    return number;
  };
  Sparse a;
  a.rows = header.rows;
  a.columns = header.columns;
  bool above = false, below = false;
  for (Index entry = 0; entry < header.entries; ++entry) {
    if (!text.next_words())
      text.fail("the file ends after ", entry, " of the ", header.entries, " entries it promises");
    text.expect_words(3, "a row, a column and a value");
    const Index i = index(0, "row", a.rows), j = index(1, "column", a.columns);
    const double value = text.parse_value(text.words()[2]);
    a.add(i, j, value);
    if (header.mirror == 0 || i == j) continue;
    (i < j ? above : below) = true;
    if (above && below) text.fail("there are entries on both sides of the diagonal, but the banner is not 'general'");
    a.add(j, i, header.mirror * value);
  }
  return a;
}

// AMGX writes each vector's length before it, and its manual shows them without. Their number tells which this is.
void read_appendix(cairn::WordReader& text, const Extras& extras, System& system) {
  std::vector<double> numbers;
  while (text.next_words()) {
    for (const std::string_view word : text.words()) numbers.push_back(text.parse_value(word));
  }
  const Index rows = system.a.rows, side = extras.block_size, found = static_cast<Index>(numbers.size());
  const Index diagonal = extras.diagonal ? rows * side : 0, vectors = (extras.rhs ? 1 : 0) + (extras.solution ? 1 : 0);
  const bool has_lengths = found == diagonal + vectors * (rows + 1);
  if (!has_lengths && found != diagonal + vectors * rows) {
    text.fail("found ", found, " numbers after the entries, but the header promises ", diagonal + vectors * rows);
  }
  auto next = numbers.begin();
  for (Index k = 0; k < diagonal; ++k) system.a.add(k / side, k / side / side * side + k % side, *next++);
  const auto vector = [&] {
    if (has_lengths && *next++ != static_cast<double>(rows)) text.fail("a vector's length is not ", rows);
    next += rows;
    return Dense{rows, 1, {next - rows, next}};
  };
  if (extras.rhs) system.b = vector();
  if (extras.solution) system.first_guess = vector();
}

}  // namespace

bool has_amgx_comment(const std::string& path) { return read_extras(path).has_value(); }

System read_amgx_system(const std::string& path) {
  const Extras extras = read_extras(path).value_or(Extras());
  cairn::WordReader text(path);
  const cairn::MatrixMarketHeader header = cairn::read_matrix_market_header(text);
  if (header.is_complex) text.fail("the values are complex, which are read only without AMGX's own header line");
  if (header.dense || header.pattern || header.vector) text.fail("AMGX's files list a matrix's values by coordinates");
  if (header.rows != header.columns || header.rows % extras.block_size != 0) {
    text.fail("a matrix of ", header.rows, " x ", header.columns, " is not a square of blocks of ", extras.block_size);
  }
  System system;
  system.block_size = extras.block_size;
  system.a = read_entries(text, header, extras.base);
  require_enough_entries(path, header.rows, header.entries);
  read_appendix(text, extras, system);
  return system;
}

}  // namespace formats
