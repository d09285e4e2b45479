#include "io/word_reader.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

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

// How a number is written. A part that it lacks has -1 digits.
struct Form {
  int decimals = -1, exponent_digits = -1;

  explicit Form(std::string_view word) {
    const std::size_t letter = std::min(word.find_first_of("eEdD"), word.size()), point = word.find('.');
    if (point < letter) decimals = static_cast<int>(letter - point - 1);
    if (letter < word.size()) exponent_digits = static_cast<int>(word.size() - word.find_last_not_of("0123456789") - 1);
  }
};

// Whole numbers among the others say nothing, since many programs print them without a point.
bool looks_cut(Form last, const std::vector<Form>& others) {
  constexpr std::ptrdiff_t least_evidence = 3;
  constexpr int machine_decimals = 6;
  const auto count = [&](auto holds) { return std::count_if(others.begin(), others.end(), holds); };
  const auto fractions = count([](Form form) { return form.decimals >= 0 || form.exponent_digits >= 0; });
  const auto scientific = count([](Form form) { return form.exponent_digits >= 0; });
  if (scientific >= least_evidence) {
    if (last.exponent_digits >= 0) {
      return count([&](Form form) { return form.exponent_digits > last.exponent_digits; }) == scientific;
    }
    return last.decimals >= 0 ? 2 * scientific > fractions : scientific == static_cast<std::ptrdiff_t>(others.size());
  }
  const int decimals = others.empty() ? 0 : others.front().decimals;
  const auto alike = count([&](Form form) { return form.decimals == decimals; });
  return alike >= least_evidence && alike == static_cast<std::ptrdiff_t>(others.size()) &&
         decimals >= machine_decimals && last.exponent_digits < 0 && last.decimals < decimals;
}

}  // namespace

void refuse_cut_number(const std::string& path) {
  constexpr std::uintmax_t most_bytes = 4096;
  std::error_code no_regular_file;
  const std::uintmax_t size = std::filesystem::file_size(path, no_regular_file);
  if (no_regular_file) return;
  std::ifstream file(path, std::ios::binary);
  const bool compressed = file.peek() == 0x1F;  // its checksum tells more
  std::string tail(std::min(size, most_bytes), '\0');
  file.seekg(-static_cast<std::streamoff>(tail.size()), std::ios::end)
      .read(tail.data(), static_cast<std::streamsize>(tail.size()));
  constexpr std::string_view in_numbers = "0123456789+-.eEdD";
  if (compressed || tail.empty() || in_numbers.find(tail.back()) == std::string_view::npos) return;

  // The last word of each line that is like the last.
  std::vector<std::string_view> words, last_line;
  std::vector<Form> others;
  for (std::string_view rest = tail; !rest.empty();) {
    const std::size_t start = rest.find_last_of("\r\n") + 1;
    const std::string_view line = rest.substr(start);
    split_words(line, words);
    const bool numeric = !words.empty() && line.find_first_of("%#") == std::string_view::npos &&
                         words.back().find_first_not_of(in_numbers) == std::string_view::npos;
    if (last_line.empty()) {
      if (!numeric) return;
      last_line = words;
    } else if (numeric && words.size() == last_line.size() && start > 0) {
      others.emplace_back(words.back());
    }
    rest = rest.substr(0, start > 0 ? start - 1 : 0);
  }
  if (!others.empty() && others.back().decimals < 0) others.pop_back();  // it may be the line of sizes
  if (!looks_cut(Form(last_line.back()), others)) return;
  throw Error(Status::file_error, path, " seems to be cut off inside its last number, ", quote(last_line.back()),
              ", which is shorter than those before it; if the file is whole, end its last line");
}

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
  if (!next(line_)) {
    if (!opened_path().empty()) refuse_cut_number(opened_path());
    return false;
  }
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
