// What a file holds, in host memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "utilities/error.hpp"

namespace formats {

using Index = std::int64_t;

// One column after the other.
struct Dense {
  Index rows = 0, columns = 0;
  std::vector<double> values;

  bool empty() const { return values.empty(); }
  double at(Index row, Index column) const { return values[column * rows + row]; }
};

// Entries in any order, counted from 0. Duplicates add up.
struct Sparse {
  Index rows = 0, columns = 0;
  std::vector<Index> row_indices, column_indices;
  std::vector<double> values;

  void add(Index row, Index column, double value) {
    row_indices.push_back(row);
    column_indices.push_back(column);
    values.push_back(value);
  }
};

// A matrix, and what came with it.
struct System {
  Sparse a;
  int block_size = 1;
  Dense b, first_guess;
};

// A file, and which of its parts is meant where it has several: "model.mat:K".
struct Source {
  std::string path, part;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... cause) {
  throw cairn::Error(cairn::Status::file_error, cause...);
}

// Rows cost memory even when they are empty, so a few bytes could otherwise ask for gigabytes.
inline void require_enough_entries(const std::string& path, Index rows, Index entries) {
  if (rows > 1'000'000 + 16 * entries) refuse(path, " has ", rows, " rows or columns with only ", entries, " entries");
}

}  // namespace formats
