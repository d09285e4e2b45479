// Packed matrices, made without the library's own rounding.
#pragma once

#include <cmath>
#include <cstring>

#include "tests/support/matrices.hpp"

namespace cairn {

inline HostMatrix in_21_bits(HostMatrix matrix) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) {
      int exponent = 0;
      const double digits = std::round(0x1p21 * std::frexp(value, &exponent));
      value = std::ldexp(digits, exponent - 21);
    }
  }
  return matrix;
}

// Each value loses its lower half.
inline Csr packed_copy(Context& context, Csr matrix) {
  const std::vector<Index> columns = download(context, matrix.columns);
  std::vector<double> values = download(context, matrix.values);
  for (std::size_t k = 0; k < columns.size(); ++k) std::memcpy(&values[k], &columns[k], sizeof(Index));
  matrix.columns = {};
  matrix.values = upload(context, values);
  matrix.form = EntryForm::packed;
  return matrix;
}

}  // namespace cairn
