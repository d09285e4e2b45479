// The IJ files that the ranks of one run wrote, as one matrix or vector whose indices count from 0. Each file is parsed
// by one rank, a piece at a time. Whatever the number of ranks, the error is that of the first faulty line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/file_owners.hpp"
#include "io/ij_reader.hpp"

namespace cairn {

// Every function but rows() and columns() is collective.
class IjSet {
 public:
  // True if `stem` is no file itself, but has a first part.
  static bool found_at(const Communicator& ranks, const std::string& stem);

  // A matrix, or else a vector that ought to have `vector_size` rows. The first rank reads the first line of each part.
  IjSet(const Communicator& ranks, std::string stem, std::optional<GlobalIndex> vector_size = std::nullopt);

  GlobalIndex rows() const { return outline_.rows.size(); }
  GlobalIndex columns() const { return outline_.columns.size(); }
  // How many rows this rank's part has, if each rank has a part and a solver can keep their ranges.
  std::optional<Index> rows_as_written(int block_size) const;

  // Visits entries whose sums are this rank's rows, and returns the number of entries in all rows. As in hypre, a
  // part's last entry for a place in its own rows counts, and the entries of other parts add to that.
  Count read_entries(const RowOwners& owners, Count piece_bytes,
                     const std::function<void(const FileEntry&)>& visit) const;

 private:
  struct Outline {
    int parts = 0;
    IndexRange rows, columns;       // numbered as in the files
    bool states_next_row = false;   // in the place of a part's last
    bool keepable = true;           // each part has as many columns as rows, and fits a rank
    GlobalIndex common_factor = 0;  // of the parts' numbers of rows
  };
  struct Term : FileEntry {
    int part;
    bool in_own_rows;
  };

  IjReader open(int part) const;
  IndexRange rows_of(const IjReader& file) const;
  bool states_next_row(GlobalIndex vector_size) const;
  void survey(std::optional<GlobalIndex> vector_size);
  GlobalIndex from_zero(const IjReader& file, GlobalIndex index, IndexRange all, const char* what) const;
  std::vector<Term> collect_terms(const RowOwners& owners, Count piece_bytes) const;
  void require_every_row(IndexRange own, const std::vector<Term>& terms) const;

  const Communicator& ranks_;
  std::string stem_;
  IjReader::Kind kind_;
  Outline outline_;
};

}  // namespace cairn
