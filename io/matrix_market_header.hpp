// The lines of a Matrix Market file before its entries. docs/files.md says what is accepted.
#pragma once

#include "io/word_reader.hpp"

namespace cairn {

struct MatrixMarketHeader {
  bool vector = false;  // the file calls itself so, and has one column
  bool dense = false;   // it lists its zeros too
  bool pattern = false;
  bool is_complex = false, hermitian = false;
  double mirror = 0;  // a_ji / a_ij, or 0 without a symmetry
  // The side of the square blocks that a comment "% ISTL_STRUCT blocked 3 3" declares.
  int block_size = 1;
  GlobalIndex rows = 0, columns = 1;
  Count entries = 0;  // that the file promises to list
  Count lines = 0;    // of the header itself

  // An array goes down each column. One with a symmetry lists the lower triangle, less the diagonal if it is skew.
  GlobalIndex first_listed_row(GlobalIndex column) const { return mirror == 0 ? 0 : column + (mirror < 0 ? 1 : 0); }
  Count listed_before(GlobalIndex column) const {
    return mirror == 0 ? rows * column : (rows - first_listed_row(0)) * column - column * (column - 1) / 2;
  }
};

MatrixMarketHeader read_matrix_market_header(WordReader& text);

}  // namespace cairn
