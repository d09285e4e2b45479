// Matrix Market files and the ranks' parts of them, in host memory. Every function is collective and fails on all ranks
// or on none. Each rank reads the whole file and keeps its own rows; only the first writes.
#pragma once

#include <string>
#include <vector>

#include "utilities/communicator.hpp"

namespace cairn {

// Global and from 0, in the order of the file.
struct FileEntries {
  Index local_rows = 0, local_columns = 0;
  int block_size = 1;
  std::vector<GlobalIndex> rows, columns;
  std::vector<double> values;
};

// Deals the rows and columns evenly, in whole blocks. A `block_size` of 0 takes the file's own, or else 1.
FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size);

// This rank's part of each of several vectors.
using Columns = std::vector<std::vector<double>>;

// The file holds a vector in each column, or one vector as its only row.
Columns read_vector_file(const Communicator& ranks, const std::string& path, Index local_size, int most_vectors);

// Reading the file gives back the same bits.
void write_vector_file(const Communicator& ranks, const std::string& path, const Columns& columns);

}  // namespace cairn
