#include "parcsr/file_input.hpp"

#include <algorithm>

#include "parcsr/ij_set.hpp"
#include "parcsr/matrix_market_reader.hpp"
#include "parcsr/partition.hpp"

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

void set_sizes(FileEntries& own, IndexRange rows, IndexRange columns, int block_size) {
  own.local_rows = checked_index(rows.size(), "rows");
  own.local_columns = checked_index(columns.size(), "columns");
  own.block_size = block_size;
}

FileEntries read_market_matrix(const Communicator& ranks, const std::string& path, int block_size) {
  MatrixMarketReader file(path);
  if (block_size == 0) block_size = file.block_size();
  require_whole_blocks(path, file.rows(), block_size);
  const IndexRange rows = even_share(file.rows(), block_size, ranks.rank(), ranks.size());
  FileEntries own;
  Count entries = 0;
  file.read_entries([&](const FileEntry& entry) {
    ++entries;
    if (rows.holds(entry.row) && !(file.dense() && entry.value == 0)) append(own, entry);
  });
  check_size_against_entries(path, file.rows(), file.columns(), entries);
  set_sizes(own, rows, even_share(file.columns(), block_size, ranks.rank(), ranks.size()), block_size);
  return own;
}

// A solver needs whole blocks, and a square matrix's rows and columns dealt alike.
bool can_deal_as_written(const IjSet& set, int block_size, int ranks) {
  const auto fits = [&](const IjSet::Part& part) {
    return part.rows.size() % block_size == 0 && part.rows.size() == part.columns.size();
  };
  return static_cast<int>(set.parts().size()) == ranks && std::all_of(set.parts().begin(), set.parts().end(), fits);
}

IndexRange deal_as_written(const IjSet& set, int rank) {
  IndexRange rows;
  for (int part = 0; part <= rank; ++part) rows = {rows.end, rows.end + set.parts()[part].rows.size()};
  return rows;
}

FileEntries read_ij_matrix(const Communicator& ranks, const std::string& stem, int block_size) {
  const IjSet set = IjSet::matrix(stem);
  require_whole_blocks(stem, set.rows(), block_size);
  const bool as_written = can_deal_as_written(set, block_size, ranks.size());
  const auto own_range = [&](GlobalIndex size) {
    return as_written ? deal_as_written(set, ranks.rank()) : even_share(size, block_size, ranks.rank(), ranks.size());
  };
  FileEntries own;
  const Count entries = set.read_entries(own_range(set.rows()), [&](const FileEntry& entry) { append(own, entry); });
  check_size_against_entries(stem, set.rows(), set.columns(), entries);
  set_sizes(own, own_range(set.rows()), own_range(set.columns()), block_size);
  return own;
}

HostVectors read_market_vectors(const std::string& path, IndexRange own, GlobalIndex size, int most_vectors) {
  MatrixMarketReader file(path);
  const bool one_row = file.rows() == 1 && file.columns() == size;
  if (!one_row && !(file.rows() == size && file.columns() >= 1 && file.columns() <= most_vectors)) {
    throw Error(Status::invalid_input, path, " holds ", file.rows(), " x ", file.columns(), " values, but ",
                most_vectors == 1 || file.columns() == 1
                    ? concatenate("a vector of ", size, " is needed")
                    : concatenate("1 to ", most_vectors, " vectors of ", size, " are needed"));
  }
  // A column is allocated at its first entry, so a file that was cut off is refused before all are.
  HostVectors columns(one_row ? 1 : file.columns());
  file.read_entries([&](const FileEntry& entry) {
    const GlobalIndex index = one_row ? entry.column : entry.row;
    if (!own.holds(index)) return;
    std::vector<double>& column = columns[one_row ? 0 : entry.column];
    column.resize(own.size());
    double& value = column[index - own.first];
    value = file.dense() ? entry.value : value + entry.value;  // adding would lose the sign of -0
  });
  for (std::vector<double>& column : columns) column.resize(own.size());
  return columns;
}

HostVectors read_ij_vector(const std::string& stem, IndexRange own, GlobalIndex size) {
  const IjSet set = IjSet::vector(stem, size);
  if (set.rows() != size) {
    throw Error(Status::invalid_input, stem, " holds ", set.rows(), " values, but a vector of ", size, " is needed");
  }
  HostVectors columns(1, std::vector<double>(own.size()));
  set.read_entries(own, [&](const FileEntry& entry) { columns[0][entry.row - own.first] += entry.value; });
  return columns;
}

}  // namespace

FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size) {
  FileEntries own;
  ranks.together([&] {
    if (block_size < 0) throw Error(Status::invalid_input, "block_size is negative: ", block_size);
    own = IjSet::found_at(path) ? read_ij_matrix(ranks, path, std::max(block_size, 1))
                                : read_market_matrix(ranks, path, block_size);
  });
  return own;
}

HostVectors read_vector_file(const Communicator& ranks, const std::string& path, Index local_size, int most_vectors) {
  const Partition partition(ranks, local_size);
  const IndexRange own = {partition.first(), partition.end()};
  HostVectors columns;
  ranks.together([&] {
    columns = IjSet::found_at(path) ? read_ij_vector(path, own, partition.global_size())
                                    : read_market_vectors(path, own, partition.global_size(), most_vectors);
  });
  return columns;
}

}  // namespace cairn
