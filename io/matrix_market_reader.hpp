// The ranks parse a Matrix Market file between them, a piece each at a time. Whatever their number, the error is that
// of the first faulty line, and nothing is allocated on the header's word.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file_pieces.hpp"
#include "io/matrix_market_header.hpp"

namespace cairn {

// Every function but header() and imaginary() is collective.
class MatrixMarketReader {
 public:
  MatrixMarketReader(const Communicator& ranks, const std::string& path, Count piece_bytes);

  const MatrixMarketHeader& header() const { return header_; }

  // False at the end of the file. Else `entries` are those of this rank's next piece, counted from 0, followed by those
  // that a symmetry implies. They hold real parts, and imaginary() the same places' imaginary parts.
  bool next(std::vector<FileEntry>& entries);
  const std::vector<FileEntry>& imaginary() const { return imaginary_; }

 private:
  // What a stretch of the text holds.
  struct Contents {
    Count lines = 0, entries = 0, above_diagonal = 0, below_diagonal = 0;

    Contents operator+(const Contents& other) const;
  };

  // Returns what the file holds up to the end of the piece. An array's entries come without their places.
  Contents parse_piece(Contents before, std::vector<FileEntry>& entries);
  bool mirrors_twice(const Contents& contents) const;

  const Communicator& ranks_;
  std::string path_;
  std::optional<WordReader> first_ranks_text_;
  MatrixMarketHeader header_;
  FilePieces pieces_;
  Contents earlier_rounds_;
  std::vector<FileEntry> imaginary_;
};

}  // namespace cairn
