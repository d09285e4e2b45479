#include "io/file_pieces.hpp"

#include <algorithm>
#include <utility>

#include "parcsr/index_range.hpp"

namespace cairn {
namespace {

constexpr Count longest_line = LineReader::max_line_bytes + 1;  // with its end

// Empty unless the rest of the text lies in the file as it is.
IndexRange unread_bytes(const std::string& path, const LineReader& reader) {
  std::error_code no_regular_file;
  const auto size = static_cast<Count>(std::filesystem::file_size(path, no_regular_file));
  if (no_regular_file || reader.compressed() || size < reader.bytes_read()) return {};
  return {reader.bytes_read(), size};
}

}  // namespace

FilePieces::FilePieces(const Communicator& ranks, std::string path, LineReader* reader, Count piece_bytes)
    : ranks_(ranks), path_(std::move(path)), piece_bytes_(piece_bytes), reader_(reader) {
  const IndexRange unread = ask_first_rank(ranks, [&] { return unread_bytes(path_, *reader); });
  round_start_ = unread.first;
  file_bytes_ = unread.end;
  ranks.together([&] {
    if (file_bytes_ == 0) return piece_.reserve(piece_bytes + longest_line);  // so that receiving cannot fail
    piece_bytes_ = std::min(piece_bytes, unread.size() / ranks.size() + 1);
    open_plain_file();
  });
}

void FilePieces::open_plain_file() {
  std::error_code error;
  const auto size = static_cast<Count>(std::filesystem::file_size(path_, error));
  if (error) throw Error(Status::file_error, "cannot open ", path_, ": ", error.message());
  if (size != file_bytes_) {
    throw Error(Status::file_error, path_, " has ", size, " bytes on rank ", ranks_.rank(), ", but had ", file_bytes_,
                " on rank 0; all ranks must see the same file");
  }
  file_.open(path_, std::ios::binary);
}

bool FilePieces::read_own_piece() {
  if (round_start_ >= file_bytes_) return false;
  const Count offset = round_start_ + ranks_.rank() * piece_bytes_;
  round_start_ += ranks_.size() * piece_bytes_;
  ranks_.together([&] {
    const Count first = next_line_start(offset), end = next_line_start(offset + piece_bytes_);
    piece_.resize(end - first);
    if (!file_.seekg(first).read(piece_.data(), end - first)) {
      throw Error(Status::file_error, "cannot read ", path_, " on rank ", ranks_.rank());
    }
  });
  return true;
}

// The first at or after `offset`. It gives up within a line that is too long, which the line's reader will refuse.
Count FilePieces::next_line_start(Count offset) {
  Count place = offset - 1;
  const Count limit = std::min(offset + longest_line, file_bytes_);
  if (place < limit) file_.seekg(place);
  while (place < limit) {
    const int byte = file_.get();
    ++place;
    if (byte == '\r' && place < file_bytes_ && file_.peek() == '\n') return place + 1;
    if (byte == '\r' || byte == '\n') return place;
  }
  return limit;
}

// A failure to read comes after the faults in the text before it, so it waits until all of that has been dealt.
bool FilePieces::deal_pieces() {
  if (reader_ != nullptr) {
    take_lines(piece_);
    std::string text;
    for (int rank = 1; rank < ranks_.size(); ++rank) {
      take_lines(text);
      const auto bytes = static_cast<Count>(text.size());
      send_to(ranks_, rank, &bytes, 1);
      send_to(ranks_, rank, text.data(), bytes);
    }
  } else {
    Count bytes = 0;
    receive_from(ranks_, 0, &bytes, 1);
    piece_.resize(bytes);
    receive_from(ranks_, 0, piece_.data(), bytes);
  }
  if (ranks_.any(!piece_.empty())) return true;
  reading_.raise(ranks_);
  return false;
}

void FilePieces::take_lines(std::string& text) {
  text.clear();
  reading_.attempt([&] {
    for (std::string_view line; static_cast<Count>(text.size()) < piece_bytes_ && reader_->next(line);) {
      text.append(line).push_back('\n');
    }
  });
}

}  // namespace cairn
