// A text file as lines of words, and words as numbers. A comment runs from '%' to the end of its line.
#pragma once

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "io/text_file.hpp"
#include "parcsr/index_range.hpp"

namespace cairn {

struct FileEntry {
  GlobalIndex row, column;
  double value;
};

void split_words(std::string_view text, std::vector<std::string_view>& words);

// Short and printable, whatever the file holds.
std::string quote(std::string_view text);

// std::from_chars, but of the whole word, and with a plus sign allowed.
template <class Number>
std::errc parse_number(std::string_view word, Number& number) {
  if (word.size() > 1 && word[0] == '+' && word[1] != '-') word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

// Throws if a plain file has no line end after its last number, and that number is shorter in form than those before
// it.
void refuse_cut_number(const std::string& path);

// Each failure names the file and the line. `what` names the thing expected.
class WordReader : public LineReader {
 public:
  using LineReader::LineReader;

  // Each is false at the end of the file. The second skips lines that hold only blanks and comments.
  bool next_line();
  bool next_words();

  std::string_view line() const { return line_; }
  const std::vector<std::string_view>& words() const { return words_; }

  void expect_words(std::size_t count, std::string_view what) const;
  Count parse_whole(std::string_view word, const char* what, Count least = 0) const;
  double parse_value(std::string_view word) const;

 private:
  std::string_view line_;
  std::vector<std::string_view> words_;
};

}  // namespace cairn
