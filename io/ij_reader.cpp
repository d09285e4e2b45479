#include "io/ij_reader.hpp"

#include <iomanip>
#include <limits>

namespace cairn {

std::string ij_part_path(const std::string& stem, int part) {
  return concatenate(stem, ".", std::setfill('0'), std::setw(5), part);
}

IjReader::IjReader(const std::string& path, Kind kind) : text_(path), vector_(kind == Kind::vector) {
  if (!text_.next_words()) fail("the file ends before its line of ranges");
  text_.expect_words(vector_ ? 2 : 4,
                     vector_ ? "a vector's first and last row" : "a matrix's first and last row, then column");
  rows_ = parse_range(0, "row");
  if (!vector_) columns_ = parse_range(2, "column");
}

std::optional<FileEntry> IjReader::next() {
  if (!text_.next_words()) return std::nullopt;
  text_.expect_words(vector_ ? 2 : 3, vector_ ? "a row and a value" : "a row, a column and a value");
  return FileEntry{parse_index(0, "row"), vector_ ? 0 : parse_index(1, "column"),
                   text_.parse_value(text_.words().back())};
}

GlobalIndex IjReader::parse_index(std::size_t place, const char* what) const {
  constexpr GlobalIndex limit = GlobalIndex{1} << 61;  // so that differences fit
  const GlobalIndex index = text_.parse_whole(text_.words()[place], what, std::numeric_limits<Count>::min());
  if (index < -limit || index > limit) fail(what, " ", index, " is beyond the limit of ", limit);
  return index;
}

IndexRange IjReader::parse_range(std::size_t place, const char* what) const {
  const IndexRange range = {parse_index(place, what), parse_index(place + 1, what) + 1};
  if (range.size() < 0) fail("the last ", what, ", ", range.end - 1, ", comes before the first, ", range.first);
  return range;
}

}  // namespace cairn
