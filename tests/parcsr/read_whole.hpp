// Reads a file on all ranks, and gathers what they kept.
#pragma once

#include <string>
#include <vector>

#include "io/file_input.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/matrices.hpp"

namespace cairn {

inline HostMatrix dense(const std::vector<std::vector<double>>& values) {
  HostMatrix matrix{std::vector<HostRow>(values.size()), static_cast<Count>(values[0].size())};
  for (Count i = 0; i < matrix.height(); ++i) {
    for (Count j = 0; j < matrix.width; ++j) {
      if (values[i][j] != 0) matrix.rows[i][j] = values[i][j];
    }
  }
  return matrix;
}

inline HostMatrix read_matrix(const std::string& path, Count piece_bytes = file_piece_bytes) {
  const FileEntries own = read_matrix_file(*world(), path, 1, piece_bytes);
  const Partition rows(*world(), own.local_rows);
  HostMatrix local{std::vector<HostRow>(own.local_rows), world()->sum<Count>(own.local_columns)};
  for (std::size_t k = 0; k < own.values.size(); ++k) {
    local.rows.at(own.rows[k] - rows.first())[own.columns[k]] += own.values[k];
  }
  return gather(*world(), local);
}

inline std::vector<double> read_vector(const std::string& path, Count size) {
  return gather(*world(), read_vector_file(*world(), path, deal(*world(), size).local_size(), 1).front());
}

// The message of the error that `work` throws.
template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace cairn
