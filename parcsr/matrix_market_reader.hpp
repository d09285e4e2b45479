// Streams the entries of a real Matrix Market file. docs/files.md says what it accepts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "parcsr/word_reader.hpp"

namespace cairn {

class MatrixMarketReader {
 public:
  // Reads up to the line of sizes. A file that calls itself a vector has one column.
  explicit MatrixMarketReader(const std::string& path);

  GlobalIndex rows() const { return rows_; }
  GlobalIndex columns() const { return columns_; }
  // A dense file lists its zeros too.
  bool dense() const { return dense_; }
  // The side of the square blocks that a comment "% ISTL_STRUCT blocked 3 3" before the sizes declares; else 1.
  int block_size() const { return block_size_; }

  // Calls `visit` for each entry, counted from 0, and for those that a symmetry implies. It allocates nothing on the
  // header's word.
  template <class Visit>
  void read_entries(const Visit& visit) {
    while (const std::optional<FileEntry> entry = next_entry()) {
      visit(*entry);
      if (mirror_ != 0 && entry->row != entry->column)
        visit(FileEntry{entry->column, entry->row, mirror_ * entry->value});
    }
  }

 private:
  void read_banner();
  void read_comments();
  void read_sizes();
  std::optional<FileEntry> next_entry();
  FileEntry parse_dense_entry();
  FileEntry parse_sparse_entry();

  GlobalIndex parse_index(std::string_view word, const char* what, GlobalIndex size) const;
  GlobalIndex first_dense_row(GlobalIndex column) const;

  WordReader text_;
  bool vector_ = false, dense_ = false, pattern_ = false;
  double mirror_ = 0;  // a_ji / a_ij, or 0 without a symmetry
  GlobalIndex rows_ = 0, columns_ = 1;
  int block_size_ = 1;
  Count promised_ = 0, found_ = 0;

  GlobalIndex dense_row_ = 0, dense_column_ = 0;
  bool found_upper_ = false, found_lower_ = false;
};

}  // namespace cairn
