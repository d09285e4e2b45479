#include "parcsr/matrix_market.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "parcsr/matrix_market_reader.hpp"
#include "parcsr/partition.hpp"

namespace cairn {
namespace {

using Entry = MatrixMarketReader::Entry;

struct Range {
  GlobalIndex first, end;

  bool holds(GlobalIndex index) const { return first <= index && index < end; }
};

// The first ranks get a block more than the others, and the last also gets what fills no block.
Range deal(GlobalIndex size, int block_size, int rank, int ranks) {
  const GlobalIndex blocks = size / block_size;
  const auto bound = [&](GlobalIndex r) {
    return r == ranks ? size : (blocks / ranks * r + std::min(r, blocks % ranks)) * block_size;
  };
  return {bound(rank), bound(rank + 1)};
}

// Rows cost memory even when they are empty, so a few bytes of header could otherwise ask for gigabytes.
void check_size_against_entries(const std::string& path, const MatrixMarketReader& file, Count entries) {
  constexpr Count free_rows = 1'000'000, rows_per_entry = 16;
  if (std::max(file.rows(), file.columns()) > free_rows + rows_per_entry * entries) {
    throw Error(Status::file_error, path, " declares a matrix of ", file.rows(), " x ", file.columns(), " with only ",
                entries, " entries; the limit is ", free_rows, " rows or columns, and ", rows_per_entry,
                " more for each entry");
  }
}

void write_values(WholeFileWriter& file, const std::vector<double>& values) {
  std::array<char, 32> line;
  for (const double value : values) {
    char* end = std::to_chars(line.data(), &line.back(), value).ptr;
    *end++ = '\n';
    file.write(std::string_view(line.data(), end - line.data()));
  }
}

// Returns, on the first rank, the `count` values of rank `sender`.
std::vector<double> pass_to_first(const Communicator& ranks, int sender, Count count, const std::vector<double>& own) {
  std::vector<double> received;
  ranks.together([&] { received.resize(ranks.rank() == 0 ? count : 0); });
  std::vector<Segment> sends, receives;
  if (count > 0 && ranks.rank() == sender) sends.push_back({0, 0, count});
  if (count > 0 && ranks.rank() == 0) receives.push_back({sender, 0, count});
  ranks.exchange(own.data(), sends, received.data(), receives, sizeof(double));
  return received;
}

}  // namespace

FileEntries read_matrix_file(const Communicator& ranks, const std::string& path, int block_size) {
  FileEntries own;
  ranks.together([&] {
    if (block_size < 0) throw Error(Status::invalid_input, "block_size is negative: ", block_size);
    MatrixMarketReader file(path);
    if (block_size == 0) block_size = file.block_size();
    own.block_size = block_size;
    if (file.rows() % block_size != 0) {
      throw Error(Status::invalid_input, "the ", file.rows(), " rows of ", path, " do not divide into blocks of ",
                  block_size);
    }
    const Range rows = deal(file.rows(), block_size, ranks.rank(), ranks.size());
    const Range columns = deal(file.columns(), block_size, ranks.rank(), ranks.size());
    Count entries = 0;
    file.read_entries([&](const Entry& entry) {
      ++entries;
      if (!rows.holds(entry.row) || (file.dense() && entry.value == 0)) return;
      own.rows.push_back(entry.row);
      own.columns.push_back(entry.column);
      own.values.push_back(entry.value);
    });
    check_size_against_entries(path, file, entries);
    own.local_rows = checked_index(rows.end - rows.first, "rows");
    own.local_columns = checked_index(columns.end - columns.first, "columns");
  });
  return own;
}

Columns read_vector_file(const Communicator& ranks, const std::string& path, Index local_size, int most_vectors) {
  const Partition partition(ranks, local_size);
  const Range own = {partition.first(), partition.end()};
  Columns columns;
  ranks.together([&] {
    MatrixMarketReader file(path);
    const GlobalIndex size = partition.global_size();
    const bool one_row = file.rows() == 1 && file.columns() == size;
    if (!one_row && !(file.rows() == size && file.columns() >= 1 && file.columns() <= most_vectors)) {
      throw Error(Status::invalid_input, path, " holds ", file.rows(), " x ", file.columns(), " values, but ",
                  most_vectors == 1 || file.columns() == 1
                      ? concatenate("a vector of ", size, " is needed")
                      : concatenate("1 to ", most_vectors, " vectors of ", size, " are needed"));
    }
    // A column is allocated at its first entry, so a file that was cut off is refused before all are.
    columns.resize(one_row ? 1 : file.columns());
    file.read_entries([&](const Entry& entry) {
      const GlobalIndex index = one_row ? entry.column : entry.row;
      if (!own.holds(index)) return;
      std::vector<double>& column = columns[one_row ? 0 : entry.column];
      column.resize(local_size);
      double& value = column[index - own.first];
      value = file.dense() ? entry.value : value + entry.value;  // adding would lose the sign of -0
    });
    for (std::vector<double>& column : columns) column.resize(local_size);
  });
  return columns;
}

void write_vector_file(const Communicator& ranks, const std::string& path, const Columns& columns) {
  const Partition partition(ranks, static_cast<Index>(columns.front().size()));
  const auto on_first_rank = [&](const auto& work) {
    ranks.together([&] {
      if (ranks.rank() == 0) work();
    });
  };
  std::optional<WholeFileWriter> file;
  on_first_rank([&] {
    file.emplace(path).write(
        concatenate("%%MatrixMarket matrix array real general\n", partition.global_size(), " ", columns.size(), "\n"));
  });
  const std::vector<GlobalIndex>& bounds = partition.bounds();
  for (const std::vector<double>& column : columns) {
    on_first_rank([&] { write_values(*file, column); });
    for (int sender = 1; sender < ranks.size(); ++sender) {
      const auto part = pass_to_first(ranks, sender, bounds[sender + 1] - bounds[sender], column);
      on_first_rank([&] { write_values(*file, part); });
    }
  }
  on_first_rank([&] { file->commit(); });
}

}  // namespace cairn
