// Text files, plain or compressed with gzip.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/draft.hpp"
#include "utilities/error.hpp"

struct gzFile_s;

namespace cairn {

// `path`, or else the same with ".gz", if either exists.
std::optional<std::string> plain_or_gzip(const std::string& path);

struct CloseStream {
  void operator()(gzFile_s* stream) const;
};
using GzipStream = std::unique_ptr<gzFile_s, CloseStream>;

template <class... Parts>
Error line_error(const std::string& path, Count line, const Parts&... cause) {
  return Error(Status::file_error, path, ", line ", line, ": ", cause...);
}

// A line ends with LF, CRLF, CR or the file.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = 1 << 20;

  explicit LineReader(std::string path);
  // Reads `text`, which is what follows the first `lines_before` lines of the file.
  LineReader(std::string path, std::string text, Count lines_before);

  // False at the end of the file. The line lasts until the next call.
  bool next(std::string_view& line);

  Count lines_read() const { return number_; }
  // Of the text, up to the first byte of the latest line's ending.
  Count bytes_read() const { return dropped_bytes_ + static_cast<Count>(position_); }
  bool compressed() const;
  // Empty if it was given the text.
  std::string opened_path() const { return stream_ ? path_ : ""; }

  // Blames the latest line.
  template <class... Parts>
  [[noreturn]] void fail(const Parts&... cause) const {
    throw line_error(path_, number_, cause...);
  }

 private:
  bool read_more();

  std::string path_;
  GzipStream stream_;
  std::string buffer_;
  std::size_t position_ = 0;
  Count number_ = 0, dropped_bytes_ = 0;
  bool after_carriage_return_ = false, damaged_ = false;
};

// The text goes to a file beside `path`, which takes its place on commit() and is removed otherwise. A device, a pipe,
// and a file that is named by its descriptor, as by /dev/stdout, are written to directly. A name that ends in ".gz"
// asks for compression.
class WholeFileWriter {
 public:
  explicit WholeFileWriter(std::string path);

  void write(std::string_view text);
  void commit();

 private:
  void require(bool success) const;

  std::string path_;
  std::filesystem::path target_;
  std::optional<Draft> draft_;
  int descriptor_ = -1;  // owned by the stream
  GzipStream stream_;
};

}  // namespace cairn
