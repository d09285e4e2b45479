#include "parcsr/word_reader.hpp"

#include <cmath>

namespace cairn {
namespace {

// Fortran writes the exponent of a double with a D, and one of three digits with no letter at all: 0.25-100.
std::string respell_fortran(std::string_view word) {
  std::string text(word);
  for (char& c : text) c = c == 'D' || c == 'd' ? 'e' : c;
  const std::size_t sign = text.find_last_not_of("0123456789");
  const bool has_letter = text.find_first_of("eE") != std::string::npos;
  if (!has_letter && text.find('.') < sign && sign + 4 == text.size() && (text[sign] == '+' || text[sign] == '-')) {
    text.insert(sign, "e");
  }
  return text;
}

}  // namespace

void split_words(std::string_view text, std::vector<std::string_view>& words) {
  words.clear();
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && text[end] != ' ' && text[end] != '\t';) ++end;
    if (end > start) words.push_back(text.substr(start, end - start));
  }
}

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

bool WordReader::next_line() {
  if (!next(line_)) return false;
  split_words(line_.substr(0, line_.find('%')), words_);
  return true;
}

bool WordReader::next_words() {
  while (next_line()) {
    if (!words_.empty()) return true;
  }
  return false;
}

void WordReader::expect_words(std::size_t count, std::string_view what) const {
  if (words_.size() != count) fail("expected ", what, ", but found ", quote(line_));
}

Count WordReader::parse_whole(std::string_view word, const char* what, Count least) const {
  Count number = 0;
  const std::errc error = parse_number(word, number);
  if (error == std::errc::result_out_of_range) fail("the ", what, " ", quote(word), " does not fit 64 bits");
  if (error != std::errc() || number < least) fail("the ", what, " ", quote(word), " is not a whole number");
  return number;
}

double WordReader::parse_value(std::string_view word) const {
  double value = 0;
  std::errc error = parse_number(word, value);
  if (error == std::errc::invalid_argument) error = parse_number(respell_fortran(word), value);
  if (error == std::errc::result_out_of_range) {
    fail("the value ", quote(word), " is outside the range of double precision");
  }
  if (error != std::errc()) {
    const bool comma = word.find(',') != std::string_view::npos;
    fail("the value ", quote(word), " is not a number", comma ? "; use a decimal point, and no commas" : "");
  }
  if (!std::isfinite(value)) fail("the value ", quote(word), " is not finite");
  return value;
}

}  // namespace cairn
