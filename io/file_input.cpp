#include "io/file_input.hpp"

#include <algorithm>
#include <utility>

#include "io/ij_set.hpp"
#include "io/matrix_market_reader.hpp"
#include "utilities/agreement.hpp"

namespace cairn {
namespace {

// Rows cost memory even when they are empty, so a few bytes of header could otherwise ask for gigabytes.
void check_size_against_entries(const std::string& path, GlobalIndex rows, GlobalIndex columns, Count entries) {
  constexpr Count free_rows = 1'000'000, rows_per_entry = 16;
  if (std::max(rows, columns) > free_rows + rows_per_entry * entries) {
    throw Error(Status::file_error, path, " declares a matrix of ", rows, " x ", columns, " with only ", entries,
                " entries; the limit is ", free_rows, " rows or columns, and ", rows_per_entry, " more for each entry");
  }
}

void require_whole_blocks(const std::string& path, GlobalIndex rows, int block_size) {
  if (rows % block_size != 0) {
    throw Error(Status::invalid_input, "the ", rows, " rows of ", path, " do not divide into blocks of ", block_size);
  }
}

void append(FileEntries& own, const FileEntry& entry) {
  own.rows.push_back(entry.row);
  own.columns.push_back(entry.column);
  own.values.push_back(entry.value);
}

void set_sizes(const Communicator& ranks, FileEntries& own, IndexRange rows, IndexRange columns, int block_size) {
  ranks.together([&] {
    own.local_rows = checked_index(rows.size(), "rows");
    own.local_columns = checked_index(columns.size(), "columns");
  });
  own.block_size = block_size;
}

// A complex value a + ib becomes the column [a; b], or in a matrix the block [a, -b; b, a].
void to_real_form(std::vector<FileEntry>& entries, const std::vector<FileEntry>& imaginary, bool as_blocks) {
  const std::vector<FileEntry> real = std::exchange(entries, {});
  for (std::size_t k = 0; k < real.size(); ++k) {
    const GlobalIndex row = 2 * real[k].row, column = (as_blocks ? 2 : 1) * real[k].column;
    const double a = real[k].value, b = imaginary[k].value;
    entries.insert(entries.end(), {{row, column, a}, {row + 1, column, b}});
    if (as_blocks) entries.insert(entries.end(), {{row, column + 1, -b}, {row + 1, column + 1, a}});
  }
}

FileEntries read_market_matrix(const Communicator& ranks, const std::string& path, int block_size, Count piece_bytes) {
  MatrixMarketReader file(ranks, path, piece_bytes);
  const MatrixMarketHeader& header = file.header();
  if (block_size == 0) block_size = header.block_size;
  require_whole_blocks(path, header.rows, block_size);
  const int parts = header.is_complex ? 2 : 1;
  const RowOwners owners(ranks, parts * header.rows, parts * block_size);
  FileEntries own;
  own.is_complex = header.is_complex;
  Count entries = 0;
  for (std::vector<FileEntry> piece; file.next(piece);) {
    entries += static_cast<Count>(piece.size());
    if (header.is_complex) to_real_form(piece, file.imaginary(), true);
    const auto unlisted = [&](const FileEntry& entry) { return header.dense && entry.value == 0; };
    piece.erase(std::remove_if(piece.begin(), piece.end(), unlisted), piece.end());
    owners.deliver(piece);
    ranks.together([&] {
      for (const FileEntry& entry : piece) append(own, entry);
    });
  }
  check_size_against_entries(path, header.rows, header.columns, ranks.sum(entries));
  set_sizes(ranks, own, owners.own(), RowOwners(ranks, parts * header.columns, parts * block_size).own(), block_size);
  return own;
}

FileEntries read_ij_matrix(const Communicator& ranks, const std::string& stem, int block_size, Count piece_bytes) {
  const IjSet set(ranks, stem);
  require_whole_blocks(stem, set.rows(), block_size);
  const std::optional<Index> as_written = set.rows_as_written(block_size);
  const RowOwners owners = as_written ? RowOwners(ranks, *as_written) : RowOwners(ranks, set.rows(), block_size);
  FileEntries own;
  const Count entries = set.read_entries(owners, piece_bytes, [&](const FileEntry& entry) { append(own, entry); });
  check_size_against_entries(stem, set.rows(), set.columns(), entries);
  const IndexRange columns = as_written ? owners.own() : RowOwners(ranks, set.columns(), block_size).own();
  set_sizes(ranks, own, owners.own(), columns, block_size);
  return own;
}

void require_vectors(const std::string& path, const MatrixMarketHeader& header, GlobalIndex size, int most_vectors) {
  if (header.is_complex && header.rows == size) {
    throw Error(Status::invalid_input, path, " holds ", header.rows, " complex values, but the system is real");
  }
  if (header.is_complex && size % 2 != 0) {
    throw Error(Status::invalid_input, path, " holds complex values, but ", size, " real ones are needed");
  }
  size /= header.is_complex ? 2 : 1;
  if (header.rows == size && header.columns >= 1 && header.columns <= most_vectors) return;
  throw Error(Status::invalid_input, path, " holds ", header.rows, " x ", header.columns, " values, but ",
              most_vectors == 1 || header.columns == 1
                  ? concatenate("a vector of ", size, " is needed")
                  : concatenate("1 to ", most_vectors, " vectors of ", size, " are needed"));
}

HostVectors read_market_vectors(const Communicator& ranks, const std::string& path, const RowOwners& owners,
                                int most_vectors, Count piece_bytes, const std::function<void(Count)>& require_room) {
  MatrixMarketReader file(ranks, path, piece_bytes);
  const MatrixMarketHeader& header = file.header();
  const bool one_row = header.rows == 1 && header.columns * (header.is_complex ? 2 : 1) == owners.size();
  const IndexRange own = owners.own();
  HostVectors columns;
  ranks.together([&] {
    if (!one_row) require_vectors(path, header, owners.size(), most_vectors);
    columns.resize(one_row ? 1 : header.columns);
    if (require_room) require_room(own.size() * static_cast<Count>(columns.size()));
  });
  for (std::vector<FileEntry> piece; file.next(piece);) {
    if (one_row) {
      for (FileEntry& entry : piece) std::swap(entry.row, entry.column);
    }
    if (header.is_complex) to_real_form(piece, file.imaginary(), false);
    owners.deliver(piece);
    ranks.together([&] {
      for (const FileEntry& entry : piece) {
        // A column is allocated at its first entry, so a file that was cut off is refused before all are.
        columns[entry.column].resize(own.size());
        double& value = columns[entry.column][entry.row - own.first];
        value = header.dense ? entry.value : value + entry.value;  // adding would lose the sign of -0
      }
    });
  }
  ranks.together([&] {
    for (std::vector<double>& column : columns) column.resize(own.size());
  });
  return columns;
}

HostVectors read_ij_vector(const Communicator& ranks, const std::string& stem, const RowOwners& owners,
                           Count piece_bytes) {
  const IjSet set(ranks, stem, owners.size());
  if (set.rows() != owners.size()) {
    throw Error(Status::invalid_input, stem, " holds ", set.rows(), " values, but a vector of ", owners.size(),
                " is needed");
  }
  const IndexRange own = owners.own();
  HostVectors columns;
  ranks.together([&] { columns.emplace_back(own.size()); });
  set.read_entries(owners, piece_bytes,
                   [&](const FileEntry& entry) { columns[0][entry.row - own.first] += entry.value; });
  return columns;
}

}  // namespace

FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size, Count piece_bytes) {
  ranks.together([&] {
    if (block_size < 0) throw Error(Status::invalid_input, "block_size is negative: ", block_size);
  });
  require_agreement(ranks, block_size, "block_size");
  return IjSet::found_at(ranks, path) ? read_ij_matrix(ranks, path, std::max(block_size, 1), piece_bytes)
                                      : read_market_matrix(ranks, path, block_size, piece_bytes);
}

HostVectors read_vector_file(const Communicator& ranks, const std::string& path, Index local_size, int most_vectors,
                             Count piece_bytes, const std::function<void(Count)>& require_room) {
  const RowOwners owners(ranks, local_size);
  return IjSet::found_at(ranks, path)
             ? read_ij_vector(ranks, path, owners, piece_bytes)
             : read_market_vectors(ranks, path, owners, most_vectors, piece_bytes, require_room);
}

}  // namespace cairn
