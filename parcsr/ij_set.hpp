// The IJ files that the ranks of one run wrote, as one matrix or vector whose indices count from 0.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "parcsr/ij_reader.hpp"

namespace cairn {

class IjSet {
 public:
  struct Part {
    std::string path;
    IndexRange rows, columns;  // numbered as in the file
  };

  // True if `stem` is no file itself, but has a first part.
  static bool found_at(const std::string& stem);

  // Each reads the first line of every part.
  static IjSet matrix(const std::string& stem);
  static IjSet vector(const std::string& stem, GlobalIndex expected_size);

  GlobalIndex rows() const { return rows_.size(); }
  GlobalIndex columns() const { return columns_.size(); }
  const std::vector<Part>& parts() const { return parts_; }

  // Visits entries whose sums are the `wanted` rows, and returns the number of entries in all rows. As in hypre, a
  // part's last entry for a place in its own rows counts, and the entries of other parts add to that.
  Count read_entries(IndexRange wanted, const std::function<void(const FileEntry&)>& visit) const;

 private:
  IjSet(const std::string& stem, IjReader::Kind kind);

  IndexRange join(IndexRange Part::*range, const char* what) const;
  GlobalIndex from_zero(const IjReader& file, GlobalIndex index, IndexRange all, const char* what) const;
  void require_every_row(const Part& part, IndexRange wanted, const std::vector<FileEntry>& own) const;

  std::string stem_;
  IjReader::Kind kind_;
  std::vector<Part> parts_;
  IndexRange rows_, columns_ = {0, 1};
};

}  // namespace cairn
