// Streams one of hypre's IJ files: a line with the first and last row that one rank owned (for a matrix, then the same
// for columns), and a line for each entry.
#pragma once

#include <optional>
#include <string>

#include "io/word_reader.hpp"

namespace cairn {

// As "A.00003".
std::string ij_part_path(const std::string& stem, int part);
inline std::optional<std::string> find_ij_part(const std::string& stem, int part) {
  return plain_or_gzip(ij_part_path(stem, part));
}

class IjReader {
 public:
  enum class Kind { matrix, vector };

  // Reads the first line.
  IjReader(const std::string& path, Kind kind);

  IndexRange rows() const { return rows_; }
  // A vector has the one column 0.
  IndexRange columns() const { return columns_; }

  // Numbered as in the file. An entry may lie in another rank's rows.
  std::optional<FileEntry> next();

  // Blames the latest line.
  template <class... Parts>
  [[noreturn]] void fail(const Parts&... cause) const {
    text_.fail(cause...);
  }

 private:
  GlobalIndex parse_index(std::size_t place, const char* what) const;
  IndexRange parse_range(std::size_t place, const char* what) const;

  WordReader text_;
  bool vector_;
  IndexRange rows_, columns_ = {0, 1};
};

}  // namespace cairn
