#include "io/text_file.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

namespace cairn {
namespace {

constexpr unsigned block_bytes = 1 << 18;

std::string system_message() { return std::generic_category().message(errno); }

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// A link there stands for an open file, and not for the name that it shows.
bool is_in_proc(const std::filesystem::path& path) {
  struct statfs system = {};
  return statfs(folder_of(path).c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

// So that a link stays a link, even if its file is yet to be made.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int k = 0; k < most_links && std::filesystem::is_symlink(path, error) && !is_in_proc(path); ++k) {
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path;
}

// Our own descriptors share their position, so the text comes between what is printed before and after it.
int share_descriptor(const std::filesystem::path& link) {
  std::error_code error;
  const std::string name = link.filename();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  if (number < 0 || !std::filesystem::equivalent(folder_of(link), "/proc/self/fd", error)) {
    return open(link.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  }
  std::fflush(stdout);
  return fcntl(number, F_DUPFD_CLOEXEC, 0);
}

}  // namespace

std::optional<std::string> plain_or_gzip(const std::string& path) {
  std::error_code ignored;
  for (const char* ending : {"", ".gz"}) {
    if (std::filesystem::exists(path + ending, ignored)) return path + ending;
  }
  return std::nullopt;
}

void CloseStream::operator()(gzFile_s* stream) const { gzclose(stream); }

LineReader::LineReader(std::string path) : path_(std::move(path)), stream_(gzopen(path_.c_str(), "rbe")) {
  if (!stream_) throw Error(Status::file_error, "cannot open ", path_, ": ", system_message());
  if (!read_more()) throw Error(Status::file_error, path_, " is empty");
  if (buffer_.rfind("\xFF\xFE", 0) == 0 || buffer_.rfind("\xFE\xFF", 0) == 0) {
    throw Error(Status::file_error, path_, " is UTF-16 text; save it as ASCII or UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (buffer_.rfind(byte_order_mark, 0) == 0) position_ = byte_order_mark.size();
}

LineReader::LineReader(std::string path, std::string text, Count lines_before)
    : path_(std::move(path)), buffer_(std::move(text)), number_(lines_before) {}

bool LineReader::compressed() const { return gzdirect(stream_.get()) == 0; }

// Drops what has been read, and appends a block.
bool LineReader::read_more() {
  if (!stream_) return false;
  dropped_bytes_ += static_cast<Count>(position_);
  buffer_.erase(0, std::exchange(position_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block_bytes);
  const int count = gzread(stream_.get(), &buffer_[kept], block_bytes);
  int code = Z_OK;
  gzerror(stream_.get(), &code);
  if (code == Z_ERRNO) throw Error(Status::file_error, "cannot read ", path_, ": ", system_message());
  // Since 1.3.2, zlib forgets a cut at the next read.
  damaged_ = damaged_ || code != Z_OK;
  if (damaged_ && count <= 0) {
    throw Error(Status::file_error, path_, " is a gzip file that is damaged or cut off",
                number_ > 0 ? concatenate("; it can be read up to line ", number_) : "");
  }
  buffer_.resize(kept + count);
  return count > 0;
}

bool LineReader::next(std::string_view& line) {
  const auto more = [&] { return position_ < buffer_.size() || read_more(); };
  if (after_carriage_return_ && more() && buffer_[position_] == '\n') ++position_;
  if (!more()) return false;

  ++number_;
  std::size_t length = 0;
  do {
    const char *start = buffer_.data() + position_, *end = buffer_.data() + buffer_.size();
    length = std::find_if(start + length, end, [](char c) { return c == '\n' || c == '\r'; }) - start;
    if (length > max_line_bytes) fail("the line is longer than ", max_line_bytes, " bytes");
  } while (position_ + length == buffer_.size() && read_more());

  line = std::string_view(buffer_).substr(position_, length);
  after_carriage_return_ = buffer_[position_ + length] == '\r';
  position_ = std::min(position_ + length + 1, buffer_.size());
  return true;
}

WholeFileWriter::WholeFileWriter(std::string path) : path_(std::move(path)), target_(follow_links(path_)) {
  struct stat former = {};
  const bool exists = stat(path_.c_str(), &former) == 0;
  require(exists || errno == ENOENT);
  if (is_in_proc(target_)) {
    descriptor_ = share_descriptor(target_);
  } else if (exists && !S_ISREG(former.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    require(!exists || access(path_.c_str(), W_OK) == 0);
    draft_.emplace(target_.parent_path() / concatenate(".cairn-", getpid(), "-", std::random_device()()));
    descriptor_ = open(draft_->path().c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    require(descriptor_ >= 0);
    if (exists) fchmod(descriptor_, former.st_mode);
  }
  stream_.reset(descriptor_ < 0 ? nullptr : gzdopen(descriptor_, target_.extension() == ".gz" ? "wb" : "wbT"));
  require(stream_ != nullptr);
}

void WholeFileWriter::write(std::string_view text) {
  require(gzfwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
}

void WholeFileWriter::commit() {
  require(gzflush(stream_.get(), Z_FINISH) == Z_OK && (!draft_ || fsync(descriptor_) == 0));
  require(gzclose(stream_.release()) == Z_OK);
  if (draft_) require(std::rename(draft_->path().c_str(), target_.c_str()) == 0);
  draft_.reset();
}

void WholeFileWriter::require(bool success) const {
  if (!success) throw Error(Status::file_error, "cannot write ", path_, ": ", system_message());
}

}  // namespace cairn
