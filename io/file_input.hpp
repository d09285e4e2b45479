// Reads a Matrix Market file, or the set of hypre's IJ files whose stem is `path`, into host memory. Every function is
// collective and fails on all ranks or on none. A rank holds its own rows and one piece of the text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/file_teamwork.hpp"

namespace cairn {

// Global and from 0. Duplicates add up.
struct FileEntries {
  Index local_rows = 0, local_columns = 0;
  int block_size = 1;
  bool is_complex = false;  // all else is then of the real form
  std::vector<GlobalIndex> rows, columns;
  std::vector<double> values;
};

// Deals the rows and columns in whole blocks: evenly, or as they were if as many ranks wrote a set of IJ files. A
// `block_size` of 0 takes the file's own, or else 1.
FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size,
                             Count piece_bytes = file_piece_bytes);

// This rank's part of each of several vectors.
using HostVectors = std::vector<std::vector<double>>;

// The file holds a vector in each column, or one vector as its only row. A complex value is two entries.
// `require_room` hears how many values this rank will hold, before any is read, and may throw.
HostVectors read_vector_file(const Communicator& ranks, const std::string& path, Index local_size, int most_vectors,
                             Count piece_bytes = file_piece_bytes, const std::function<void(Count)>& require_room = {});

}  // namespace cairn
