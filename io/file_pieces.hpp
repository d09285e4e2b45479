// The text of a file in bounded pieces of whole lines. In each round the ranks take the next pieces, in rank order.
// Each rank reads its own bytes of a plain file. A gzip file or a pipe has no known places, so the first rank deals it.
#pragma once

#include <fstream>
#include <string>

#include "io/file_teamwork.hpp"
#include "io/text_file.hpp"

namespace cairn {

// Every function but piece() is collective.
class FilePieces {
 public:
  // Goes on where `reader` stands, which the first rank has and the others leave null.
  FilePieces(const Communicator& ranks, std::string path, LineReader* reader, Count piece_bytes);

  // False at the end of the file.
  bool next_round() { return file_bytes_ > 0 ? read_own_piece() : deal_pieces(); }
  // This rank's, which may be empty.
  const std::string& piece() const { return piece_; }

 private:
  void open_plain_file();
  bool read_own_piece();
  Count next_line_start(Count offset);
  bool deal_pieces();
  void take_lines(std::string& text);

  const Communicator& ranks_;
  std::string path_;
  Count piece_bytes_;
  std::string piece_;

  std::ifstream file_;
  Count file_bytes_ = 0, round_start_ = 0;  // both 0 for a file that is dealt

  LineReader* reader_;
  HeldFailure reading_;
};

}  // namespace cairn
