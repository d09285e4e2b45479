#include "tests/support/matrices.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <set>

namespace cairn {
namespace {

// Sums integers of which one rank alone has each, which keeps the bits of a double too.
template <class Word>
std::vector<Word> concatenated(const Communicator& ranks, const std::vector<Word>& local) {
  static_assert(sizeof(Word) == sizeof(Count));
  const Partition partition(ranks, static_cast<Index>(local.size()));
  std::vector<Count> bits(partition.global_size());
  std::transform(local.begin(), local.end(), bits.begin() + partition.first(), bit_cast<Count, Word>);
  ranks.all_reduce(bits.data(), static_cast<int>(bits.size()), Communicator::Reduction::sum);
  std::vector<Word> all(bits.size());
  std::transform(bits.begin(), bits.end(), all.begin(), bit_cast<Word, Count>);
  return all;
}

// One rank's rows in the joined numbering.
struct HostJoined {
  HostMatrix local;
  std::vector<GlobalIndex> ghosts;
};

HostJoined joined_rows(const HostMatrix& matrix, const Partition& rows, const Partition& columns) {
  const auto owned = [&](GlobalIndex column) { return columns.first() <= column && column < columns.end(); };
  std::set<GlobalIndex> ghosts;
  for (GlobalIndex i = rows.first(); i < rows.end(); ++i) {
    for (const auto& [column, value] : matrix.rows[i]) {
      if (!owned(column)) ghosts.insert(column);
    }
  }
  HostJoined joined{{{}, columns.local_size() + static_cast<Count>(ghosts.size())}, {ghosts.begin(), ghosts.end()}};
  for (GlobalIndex i = rows.first(); i < rows.end(); ++i) {
    HostRow& row = joined.local.rows.emplace_back();
    for (const auto& [column, value] : matrix.rows[i]) {
      const auto ghost = std::lower_bound(joined.ghosts.begin(), joined.ghosts.end(), column) - joined.ghosts.begin();
      row[owned(column) ? column - columns.first() : columns.local_size() + ghost] = value;
    }
  }
  return joined;
}

HostMatrix gather_joined(Context& context, const HostJoined& joined, const Partition& rows, const Partition& columns) {
  const std::vector<GlobalIndex>& ghosts = joined.ghosts;
  EXPECT_EQ(joined.local.height(), rows.local_size());
  EXPECT_EQ(joined.local.width, columns.local_size() + static_cast<Count>(ghosts.size()));
  EXPECT_EQ(std::adjacent_find(ghosts.begin(), ghosts.end(), std::greater_equal<>{}), ghosts.end()) << "column map";
  for (const GlobalIndex ghost : ghosts) EXPECT_TRUE(ghost < columns.first() || ghost >= columns.end()) << ghost;

  HostMatrix global{{}, columns.global_size()};
  for (const HostRow& row : joined.local.rows) {
    HostRow& renumbered = global.rows.emplace_back();
    for (const auto& [column, value] : row) {
      const Count ghost = column - columns.local_size();
      renumbered[ghost < 0 ? columns.first() + column : ghosts.at(ghost)] = value;
    }
  }
  return gather(context.ranks(), global);
}

}  // namespace

Count HostMatrix::nonzeros() const {
  Count count = 0;
  for (const HostRow& row : rows) count += static_cast<Count>(row.size());
  return count;
}

std::ostream& operator<<(std::ostream& stream, const HostMatrix& matrix) {
  return stream << matrix.height() << " x " << matrix.width << ' ' << ::testing::PrintToString(matrix.rows);
}

HostMatrix identity(Count size) {
  HostMatrix matrix{{}, size};
  for (GlobalIndex i = 0; i < size; ++i) matrix.rows.push_back({{i, 1}});
  return matrix;
}

HostMatrix tridiagonal(Count size) {
  HostMatrix matrix = scaled(identity(size), 2);
  for (GlobalIndex i = 1; i < size; ++i) matrix.rows[i][i - 1] = matrix.rows[i - 1][i] = -1;
  return matrix;
}

HostMatrix laplacian(Count side) {
  HostMatrix matrix = scaled(identity(side * side), 4);
  for (GlobalIndex i = 0; i < side * side; ++i) {
    if (i % side > 0) matrix.rows[i][i - 1] = matrix.rows[i - 1][i] = -1;
    if (i >= side) matrix.rows[i][i - side] = matrix.rows[i - side][i] = -1;
  }
  return matrix;
}

HostMatrix random_matrix(Count height, Count width, int shortest, int longest, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> values(-1, 1);
  HostMatrix matrix{std::vector<HostRow>(height), width};
  for (HostRow& row : matrix.rows) {
    const auto length = std::min<std::size_t>(std::uniform_int_distribution<int>(shortest, longest)(random), width);
    while (row.size() < length) row[std::uniform_int_distribution<GlobalIndex>(0, width - 1)(random)] = values(random);
  }
  return matrix;
}

HostMatrix graph_laplacian(const RandomGraph& graph) {
  std::mt19937 random(graph.size + graph.neighbours);
  std::uniform_real_distribution<double> uniform;
  const int reach = std::max(20, graph.neighbours);
  HostMatrix matrix{std::vector<HostRow>(graph.size), graph.size};
  const auto couple = [&](GlobalIndex i, GlobalIndex j, double value) {
    matrix.rows[i][j] += value;
    matrix.rows[i][i] -= value;
  };
  for (GlobalIndex i = 0; i < graph.size; ++i) {
    for (int k = 0; k < (graph.symmetric ? graph.neighbours / 2 : graph.neighbours); ++k) {
      // The first coupling makes a ring, so that the graph is connected and each diagonal positive.
      const int step = k == 0 ? 1 : std::uniform_int_distribution(2, reach)(random);
      const GlobalIndex j = (i + (k % 2 == 0 ? step : reach * graph.size - step)) % graph.size;
      const double size = 0.02 + 0.98 * uniform(random);
      const double value = k > 0 && uniform(random) < graph.positive ? 0.02 * size : -size;
      couple(i, j, value);
      if (graph.symmetric) couple(j, i, value);
    }
  }
  return matrix;
}

std::vector<double> random_vector(Count size, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> vector(size);
  for (double& value : vector) value = std::uniform_real_distribution<double>(-1, 1)(random);
  return vector;
}

HostMatrix scaled(HostMatrix matrix, double factor) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) value *= factor;
  }
  return matrix;
}

HostMatrix shifted(HostMatrix matrix, double addition_to_diagonal) {
  for (GlobalIndex i = 0; i < matrix.height(); ++i) matrix.rows[i][i] += addition_to_diagonal;
  return matrix;
}

HostMatrix transposed(const HostMatrix& matrix) {
  HostMatrix transpose{std::vector<HostRow>(matrix.width), matrix.height()};
  for (GlobalIndex i = 0; i < matrix.height(); ++i) {
    for (const auto& [column, value] : matrix.rows[i]) transpose.rows[column][i] = value;
  }
  return transpose;
}

HostMatrix operator*(const HostMatrix& left, const HostMatrix& right) {
  HostMatrix product{{}, right.width};
  for (const HostRow& row : left.rows) {
    HostRow& sums = product.rows.emplace_back();
    for (const auto& [middle, factor] : row) {
      for (const auto& [column, value] : right.rows[middle]) sums[column] += factor * value;
    }
  }
  return product;
}

std::vector<double> operator*(const HostMatrix& matrix, const std::vector<double>& x) {
  std::vector<double> y;
  for (const HostRow& row : matrix.rows) {
    double& sum = y.emplace_back();
    for (const auto& [column, value] : row) sum += value * x[column];
  }
  return y;
}

void expect_near(const HostMatrix& actual, const HostMatrix& expected, double tolerance) {
  ASSERT_EQ(actual.height(), expected.height());
  ASSERT_EQ(actual.width, expected.width);
  for (GlobalIndex i = 0; i < expected.height(); ++i) {
    const HostRow& have = actual.rows[i];
    const HostRow& want = expected.rows[i];
    double largest = 0;
    for (const auto& [column, value] : want) largest = std::max(largest, std::abs(value));
    const auto near = [&](const auto& a, const auto& b) {
      return a.first == b.first && std::abs(a.second - b.second) <= tolerance * largest;
    };
    ASSERT_TRUE(std::equal(have.begin(), have.end(), want.begin(), want.end(), near))
        << "row " << i << " is " << ::testing::PrintToString(have) << ", not " << ::testing::PrintToString(want);
  }
}

Partition deal(const Communicator& ranks, Count size, Deal how, int block) {
  const Count blocks = size / block;
  const auto blocks_before = [&](int rank) -> Count {
    if (rank == 0 || rank == ranks.size()) return rank == 0 ? 0 : blocks;
    if (how == Deal::growing) return blocks * rank * rank / ranks.size() / ranks.size();
    if (how == Deal::outer_ranks) return blocks / 2;
    if (how == Deal::middle_rank) return rank <= ranks.size() / 2 ? 0 : blocks;
    return blocks * rank / ranks.size();
  };
  return {ranks, static_cast<Index>(block * (blocks_before(ranks.rank() + 1) - blocks_before(ranks.rank())))};
}

std::vector<GlobalIndex> bounds_of(const Communicator& ranks, const Partition& partition) {
  std::vector<GlobalIndex> bounds = concatenated(ranks, std::vector{partition.first()});
  bounds.push_back(partition.all().end);
  return bounds;
}

Csr to_csr(Context& context, const HostMatrix& matrix, Index gap) {
  std::vector<Index> starts, ends, columns;
  std::vector<double> values;
  for (const HostRow& row : matrix.rows) {
    starts.push_back(static_cast<Index>(columns.size()));
    for (const auto& [column, value] : row) {
      columns.push_back(static_cast<Index>(column));
      values.push_back(value);
    }
    ends.push_back(static_cast<Index>(columns.size()));
    columns.insert(columns.end(), gap, -1);
    values.insert(values.end(), gap, NAN);
  }
  if (gap == 0) starts.push_back(static_cast<Index>(columns.size()));

  Csr csr;
  csr.rows = static_cast<Index>(matrix.height());
  csr.width = static_cast<Index>(matrix.width);
  csr.nonzeros = static_cast<Index>(matrix.nonzeros());
  csr.starts = upload(context, starts);
  csr.ends = gap == 0 ? csr.starts.slice(1, csr.rows) : upload(context, ends);
  csr.columns = upload(context, columns);
  csr.values = upload(context, values);
  return csr;
}

HostMatrix to_host(Context& context, const Csr& matrix) {
  const Csr listed = matrix.in_packed_fours() ? compacted(context, matrix) : with_own_columns(context, matrix);
  const std::vector<Index> starts = download(context, listed.starts);
  const std::vector<Index> ends = download(context, listed.ends);
  std::vector<Index> columns = download(context, listed.columns);
  std::vector<double> values = download(context, listed.values);
  for (std::size_t k = 0; listed.packed() && k < values.size(); ++k) {
    std::memcpy(&columns.emplace_back(), &values[k], sizeof(Index));
    std::memset(&values[k], 0, sizeof(Index));
  }
  HostMatrix host{std::vector<HostRow>(listed.rows), listed.width};
  for (Index i = 0; i < listed.rows; ++i) {
    Index previous = -1;
    for (Index k = starts.at(i); k < ends.at(i); ++k) {
      EXPECT_TRUE(previous < columns.at(k) && columns[k] < listed.width) << "row " << i << ", column " << columns[k];
      previous = columns[k];
      host.rows[i][columns[k]] = values.at(k);
    }
  }
  EXPECT_EQ(listed.nonzeros, host.nonzeros());
  return host;
}

JoinedCsr scatter_joined(Context& context, const HostMatrix& matrix, const Partition& rows, const Partition& columns,
                         Index gap) {
  const HostJoined joined = joined_rows(matrix, rows, columns);
  return {rows, columns, to_csr(context, joined.local, gap), upload(context, joined.ghosts)};
}

ParCsr scatter(Context& context, const HostMatrix& matrix, const Partition& rows, const Partition& columns) {
  return split(context, scatter_joined(context, matrix, rows, columns, 0));
}

JoinedCsr scatter_joined(Context& context, const HostMatrix& matrix, Deal how) {
  const Partition rows = deal(context.ranks(), matrix.height(), how);
  return scatter_joined(context, matrix, rows, deal(context.ranks(), matrix.width, how));
}

ParCsr scatter(Context& context, const HostMatrix& matrix, Deal how) {
  const Partition rows = deal(context.ranks(), matrix.height(), how);
  return scatter(context, matrix, rows, deal(context.ranks(), matrix.width, how));
}

HostMatrix gather(Context& context, const JoinedCsr& matrix) {
  const HostJoined joined{to_host(context, matrix.local), download(context, matrix.column_map)};
  return gather_joined(context, joined, matrix.rows, matrix.columns);
}

HostMatrix gather(Context& context, const ParCsr& matrix) {
  EXPECT_TRUE(join(matrix).local.compact());
  HostJoined joined{to_host(context, matrix.diag), download(context, matrix.column_map)};
  if (matrix.has_ghosts()) {
    EXPECT_TRUE(matrix.offd.compact());
    const HostMatrix offd = to_host(context, matrix.offd);
    std::set<GlobalIndex> used;
    for (GlobalIndex i = 0; i < offd.height(); ++i) {
      for (const auto& [ghost, value] : offd.rows[i]) {
        joined.local.rows.at(i)[matrix.diag.width + ghost] = value;
        used.insert(ghost);
      }
    }
    EXPECT_EQ(used.size(), joined.ghosts.size()) << "some ghosts are unused";
    joined.local.width += offd.width;
  }
  EXPECT_EQ(to_host(context, join(matrix).local), joined.local) << "the two forms differ";
  return gather_joined(context, joined, matrix.rows, matrix.columns);
}

HostMatrix gather(const Communicator& ranks, const HostMatrix& local_rows) {
  std::vector<Count> lengths, columns;
  std::vector<double> values;
  for (const HostRow& row : local_rows.rows) {
    lengths.push_back(static_cast<Count>(row.size()));
    for (const auto& [column, value] : row) {
      columns.push_back(column);
      values.push_back(value);
    }
  }
  columns = concatenated(ranks, columns);
  values = concatenated(ranks, values);
  HostMatrix matrix{{}, local_rows.width};
  Count k = 0;
  for (const Count length : concatenated(ranks, lengths)) {
    HostRow& row = matrix.rows.emplace_back();
    for (const Count end = k + length; k < end; ++k) row[columns[k]] = values[k];
  }
  return matrix;
}

std::vector<double> local_part(const std::vector<double>& vector, const Partition& partition) {
  return {vector.begin() + partition.first(), vector.begin() + partition.end()};
}

std::vector<double> gather(const Communicator& ranks, const std::vector<double>& local) {
  return concatenated(ranks, local);
}

CsrArrays local_arrays(const HostMatrix& matrix, const Partition& rows, int base) {
  CsrArrays arrays{{base}, {}, {}};
  for (GlobalIndex i = rows.first(); i < rows.end(); ++i) {
    for (const auto& [column, value] : matrix.rows[i]) {
      arrays.columns.push_back(column + base);
      arrays.values.push_back(value);
    }
    arrays.offsets.push_back(static_cast<GlobalIndex>(arrays.columns.size()) + base);
  }
  return arrays;
}

}  // namespace cairn
