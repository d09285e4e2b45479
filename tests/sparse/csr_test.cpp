// Whole rows: moving, measuring, transposing and sorting them.
#include "sparse/csr.hpp"

#include <algorithm>
#include <random>

#include "sparse/transpose.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/numbers.hpp"

namespace cairn {
namespace {

// Between them, these reach every width of group.
std::vector<HostMatrix> samples() {
  std::vector<HostMatrix> matrices{{{}, 5}, {{{}, {}}, 0}, {{{}, {}, {}}, 4}};
  for (const int longest : {2, 7, 15, 30, 150}) matrices.push_back(random_matrix(70, 160, 0, longest, longest));
  return matrices;
}

class Rows : public OnEachBackend {
 protected:
  Csr shuffled(const HostMatrix& matrix, Index gap) {
    Csr csr = to_csr(context(), matrix, gap);
    std::vector<Index> columns = download(context(), csr.columns);
    Numbers values = download(context(), csr.values);
    std::mt19937 random;
    Count first = 0;
    for (const HostRow& row : matrix.rows) {
      const auto end = first + static_cast<Count>(row.size());
      std::shuffle(columns.begin() + first, columns.begin() + end, random);
      for (Count k = first; k < end; ++k) values[k] = row.at(columns[k]);
      first = end + gap;
    }
    csr.columns = upload(context(), columns);
    csr.values = upload(context(), values);
    return csr;
  }
};
CAIRN_ON_EACH_BACKEND(Rows);

TEST_P(Rows, LengthsBecomeOffsets) {
  const Csr matrix = Csr::with_lengths(context(), 9, upload(context(), std::vector<Index>{2, 0, 3, 77}));
  EXPECT_EQ(matrix.nonzeros, 5);
  EXPECT_EQ(matrix.values.size(), 5);
  EXPECT_EQ(download(context(), matrix.starts), (std::vector<Index>{0, 2, 2, 5}));
  EXPECT_EQ(download(context(), matrix.ends), (std::vector<Index>{2, 2, 5}));
  EXPECT_EQ(to_host(context(), Csr::empty(context(), 2, 9)), (HostMatrix{{{}, {}}, 9}));
}

TEST_P(Rows, CompactingClosesTheGaps) {
  for (const HostMatrix& matrix : samples()) {
    const Csr compact = compacted(context(), to_csr(context(), matrix, 3));
    EXPECT_TRUE(compact.compact());
    EXPECT_EQ(compact.columns.size(), matrix.nonzeros());
    EXPECT_EQ(to_host(context(), compact), matrix);
    EXPECT_EQ(compacted(context(), compact).values.data(), compact.values.data());
  }
}

TEST_P(Rows, PickingMayRepeatAndReorder) {
  const HostMatrix matrix = random_matrix(40, 30, 0, 9, 1);
  for (const std::vector<Index>& rows : {std::vector<Index>{39, 0, 7, 7, 20}, std::vector<Index>{}}) {
    HostMatrix expected{{}, matrix.width};
    for (const Index row : rows) expected.rows.push_back(matrix.rows[row]);
    EXPECT_EQ(to_host(context(), pick_rows(context(), to_csr(context(), matrix), upload(context(), rows))), expected);
  }
}

TEST_P(Rows, Stacking) {
  const HostMatrix bottom = random_matrix(11, 200, 0, 12, 1);
  for (const HostMatrix& top : samples()) {
    HostMatrix both{top.rows, bottom.width};
    both.rows.insert(both.rows.end(), bottom.rows.begin(), bottom.rows.end());
    EXPECT_EQ(to_host(context(), stack(context(), to_csr(context(), top), to_csr(context(), bottom, 2))), both);
  }
}

TEST_P(Rows, Magnitudes) {
  for (const HostMatrix& matrix : samples()) {
    Numbers expected;
    for (const HostRow& row : matrix.rows) {
      double& sum = expected.emplace_back();
      for (const auto& [column, value] : row) sum += std::abs(value);
    }
    expect_near(download(context(), row_magnitudes(context(), to_csr(context(), matrix, 1))), expected, 1e-14);
  }
}

TEST_P(Rows, Transposing) {
  for (const HostMatrix& matrix : samples()) {
    for (const Index gap : {0, 2}) {
      const Csr result = transpose(context(), to_csr(context(), matrix, gap));
      EXPECT_TRUE(result.compact());
      EXPECT_EQ(to_host(context(), result), transposed(matrix));
    }
  }
}

TEST_P(Rows, TransposingAFewFullColumns) {
  HostMatrix matrix = random_matrix(1500, 600, 0, 1, 1);
  for (GlobalIndex i = 0; i < matrix.height(); ++i) {
    matrix.rows[i][3] = 1.0 + i;
    if (i < 1025) matrix.rows[i][599] = -1.0 - i;
  }
  EXPECT_EQ(to_host(context(), transpose(context(), to_csr(context(), matrix))), transposed(matrix));
}

TEST_P(Rows, Sorting) {
  std::vector<HostMatrix> matrices = samples();
  HostMatrix& every_length = matrices.emplace_back(HostMatrix{{}, 3000});
  for (const int length : {31, 32, 33, 64, 65, 255, 256, 257, 384, 385, 1000, 1024, 1025, 2500}) {
    every_length.rows.push_back(random_matrix(1, 3000, length, length, length).rows[0]);
  }
  for (const HostMatrix& matrix : matrices) {
    const Csr csr = shuffled(matrix, 1);
    sort_rows(context(), csr);
    EXPECT_EQ(to_host(context(), csr), matrix);
  }
}

}  // namespace
}  // namespace cairn
