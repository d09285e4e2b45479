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
  std::vector<GlobalIndex> rows, columns;
  std::vector<double> values;
};

// Deals the rows and columns evenly, in whole blocks.
FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size);

// The file may hold one column or one row.
std::vector<double> read_vector_file(const Communicator& ranks, const std::string& path, Index local_size);

// Reading the file gives back the same bits.
void write_vector_file(const Communicator& ranks, const std::string& path, const std::vector<double>& values);

}  // namespace cairn
