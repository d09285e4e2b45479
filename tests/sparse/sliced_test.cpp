// The sliced layout, as the kernels of a cycle read it.
#include "sparse/sliced/sliced.hpp"

#include <cmath>
#include <numeric>

#include "amg/solve/cycle_kernels.hpp"
#include "amg/solve/twin_kernels.hpp"
#include "sparse/sliced/snapping.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/packed.hpp"

namespace cairn {
namespace {

// With numbers of a few bits, every format holds the entries and every sum is exact.
double coarse(double value) { return std::round(16 * value) / 16; }

HostMatrix coarse(HostMatrix matrix) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) value = coarse(value);
  }
  return matrix;
}

Numbers coarse_vector(Count size, unsigned seed) {
  Numbers numbers = random_vector(size, seed);
  for (double& number : numbers) number = coarse(number);
  return numbers;
}

// Each row also has `far_column(row)`, and its diagonal.
template <class Column>
HostMatrix with_far_columns(const Column& far_column) {
  HostMatrix matrix{std::vector<HostRow>(96), 140000};
  for (GlobalIndex i = 0; i < matrix.height(); ++i) matrix.rows[i] = {{i, 1}, {96, 0.25}, {far_column(i), -0.75}};
  return matrix;
}

// Each entry becomes a block of 3 x 3.
HostMatrix in_blocks(const HostMatrix& outline) {
  HostMatrix matrix{std::vector<HostRow>(3 * outline.height()), 3 * outline.width};
  for (GlobalIndex i = 0; i < matrix.height(); ++i) {
    for (const auto& [node, value] : outline.rows[i / 3]) {
      for (int c = 0; c < 3; ++c) matrix.rows[i][3 * node + c] = value + 0.25 * c - 0.125 * static_cast<double>(i % 3);
    }
  }
  return matrix;
}

class SlicedLayout : public OnEachBackend {
 protected:
  template <class Real>
  Array<Real> array(const Numbers& numbers) {
    return upload(context(), std::vector<Real>(numbers.begin(), numbers.end()));
  }

  template <class Real>
  Numbers numbers(const Array<Real>& array) {
    const std::vector<Real> host = download(context(), array);
    return {host.begin(), host.end()};
  }

  // `a` has its diagonal, and may have more columns than rows, as one with ghosts does.
  template <class Real>
  void expect_couplings(const HostMatrix& a, Packing packing, int parts_log2, double tolerance, Index gap = 1) {
    const auto rows = static_cast<Index>(a.height());
    const HostMatrix packed = scaled(a, packing.scale);
    const Numbers x = coarse_vector(a.width, 1), b = coarse_vector(rows, 2);
    const Numbers residual = b - packed * x;
    const Sliced<Real, Couplings> sliced(context(), to_csr(context(), a, gap), packing, parts_log2);
    const Array<Real> row_sums = array<Real>(packed * ones(a.width)), inverse = array<Real>(Numbers(rows, 0.5));
    const Array<Real> given_x = array<Real>(x), given_b = array<Real>(b), result(context(), rows);
    const LevelMatrixView<Real> view{sliced.view(), row_sums};

    launch(context(), rows, Residual<Real>{view, given_b, given_x, result}, sliced.shape());
    expect_near(numbers(result), residual, tolerance);
    launch(context(), rows, Sweep<Real>{{view, inverse, 1.5, given_b, given_x}, result}, sliced.shape());
    expect_near(numbers(result), scaled(residual, 0.75) + x, tolerance);
  }

  template <class Real>
  void expect_weights(const HostMatrix& p, bool may_narrow, int parts_log2, double tolerance) {
    const auto rows = static_cast<Index>(p.height());
    const Numbers x = coarse_vector(p.width, 1), former = coarse_vector(rows, 2);
    const Sliced<Real, Weights> sliced(context(), to_csr(context(), p, 1), {may_narrow}, parts_log2);
    const Array<Real> given = array<Real>(x), inverse = array<Real>(Numbers(rows, 0.5));
    const Array<Real> result = array<Real>(former), b(context(), rows);

    launch(context(), rows, Prolong<Real>{sliced.view(), given, result}, sliced.shape());
    expect_near(numbers(result), former + p * x, tolerance);
    launch(context(), rows, Restrict<Real>{sliced.view(), given, {inverse, 1.5, b, result}}, sliced.shape());
    expect_near(numbers(b), p * x, tolerance);
    expect_near(numbers(result), scaled(p * x, 0.75), tolerance);
  }

  void expect_exact(const HostMatrix& matrix, int parts_log2) {
    SCOPED_TRACE(concatenate(1 << parts_log2, " parts"));
    for (const bool narrow : {true, false}) {
      expect_couplings<float>(matrix, {narrow, 0.25}, parts_log2, 0);
      expect_weights<float>(matrix, narrow, parts_log2, 0);
    }
    expect_couplings<double>(matrix, {false, 4}, parts_log2, 0);
    expect_weights<double>(matrix, false, parts_log2, 0);
  }

  void expect_product(const Sliced<float, Couplings>& sliced, const HostMatrix& a) {
    const Numbers x = coarse_vector(a.width, 1);
    const Array<float> sums = array<float>(a * ones(a.width)), given = array<float>(x);
    const Array<float> none = zeros<float>(context(), a.height()), result(context(), a.height());
    launch(context(), static_cast<Index>(a.height()), Residual<float>{{sliced.view(), sums}, none, given, result},
           sliced.shape());
    EXPECT_EQ(numbers(result), scaled(a * x, -1));
  }

  template <class Content>
  double bytes(const HostMatrix& matrix, bool may_narrow = true) {
    return Sliced<float, Content>(context(), to_csr(context(), matrix), {may_narrow}, 0).bytes();
  }

  HostMatrix snapped(const HostMatrix& p) {
    const Csr csr = to_csr(context(), p, 1);
    snap_weights(context(), csr);
    return to_host(context(), csr);
  }
};
CAIRN_ON_EACH_BACKEND(SlicedLayout);

TEST_P(SlicedLayout, EveryFormatAndNumberOfParts) {
  for (const int parts_log2 : {0, 1, 2, 3, 5}) {
    for (const int longest : {0, 5, 70}) {
      expect_exact(shifted(coarse(random_matrix(37, 90, 0, longest, 1)), 0.5), parts_log2);
    }
  }
}

TEST_P(SlicedLayout, EntriesOfANodeShareAColumn) {
  const HostMatrix blocks = in_blocks(shifted(coarse(random_matrix(25, 40, 0, 20, 1)), 0.5));
  for (const int parts_log2 : {0, 1, 2, 3, 5}) expect_exact(blocks, parts_log2);
  // One row has a gap within a triple; in the second matrix, rows also end within one.
  HostMatrix gap = blocks, uneven = blocks;
  gap.rows[7] = {{6, 1}, {7, 1}, {9, 1}};
  uneven.rows[7] = {{7, 1}};
  uneven.rows[8] = {{7, 1}, {8, 1}};
  for (const HostMatrix& other : {gap, uneven}) {
    expect_exact(other, 1);
    if (context().limits().warp_lanes == 1) continue;
    EXPECT_LT(bytes<Couplings>(blocks, false), 0.6 * bytes<Couplings>(other, false));
  }
}

TEST_P(SlicedLayout, SlicesByNodesNameFarNodes) {
  expect_exact(in_blocks(with_far_columns([](GlobalIndex row) { return 139999 - 1001 * row; })), 1);
}

TEST_P(SlicedLayout, SlicesByNodesTakeNewValues) {
  const HostMatrix first = in_blocks(shifted(coarse(random_matrix(45, 45, 0, 20, 1)), 0.5)), second = scaled(first, -3);
  Csr csr = to_csr(context(), first);
  Sliced<float, Couplings> sliced(context(), csr, {});
  csr.values = to_csr(context(), second).values;
  sliced.assign(context(), csr, {});
  expect_product(sliced, second);
}

TEST_P(SlicedLayout, AMatrixMayHaveAColumnForEachBlockOnly) {
  const HostMatrix outline = coarse(random_matrix(25, 40, 0, 8, 1));
  const Numbers x = coarse_vector(6 * outline.width, 1);
  for (const BlockShape shape : {BlockShape{3, 6}, BlockShape{6, 3}, BlockShape{2, 2}}) {
    HostMatrix p{std::vector<HostRow>(shape.height * outline.height()), 6 * outline.width};
    for (GlobalIndex i = 0; i < p.height(); ++i) {
      for (const auto& [block, value] : outline.rows[i / shape.height]) {
        for (int c = 0; c < shape.width; ++c)
          p.rows[i][block * shape.width + c] = value + 0.25 * static_cast<double>(c - i % 5);
      }
    }
    Csr csr = to_csr(context(), p);
    csr.columns = to_csr(context(), outline).columns;
    csr.blocks = shape;
    EXPECT_THROW(csr.view(), Error);
    EXPECT_EQ(to_host(context(), with_own_columns(context(), csr)), p);

    const Sliced<float, Weights> sliced(context(), csr, {});
    const Array<float> given = array<float>(x), result = zeros<float>(context(), csr.rows);
    launch(context(), csr.rows, Prolong<float>{sliced.view(), given, result}, sliced.shape());
    EXPECT_EQ(numbers(result), p * x);
  }
}

// Some rows lack an entry, and the first and last have neighbours that do not exist.
HostMatrix banded(GlobalIndex rows, const std::vector<GlobalIndex>& offsets) {
  HostMatrix matrix{std::vector<HostRow>(rows), rows};
  for (GlobalIndex i = 0; i < rows; ++i) {
    matrix.rows[i][i] = 3;
    for (const GlobalIndex j : offsets) {
      if (i + j >= 0 && i + j < rows && (i + 2 * j) % 23 != 0) matrix.rows[i][i + j] = std::sin(3 * i + j) - 1.25;
    }
  }
  return matrix;
}

TEST_P(SlicedLayout, RowsThatShareTheirDiagonalsNeedNoColumns) {
  for (const HostMatrix& matrix : {banded(333, {-40, -7, -1, 1, 7, 40}), banded(16500, {-9000, -2, -1, 1, 2}),
                                   banded(200, {-9, -8, -7, -6, -5, -4, 4, 5, 6, 7, 8})}) {
    expect_couplings<float>(coarse(matrix), {true, 0.25}, 0, 0, 0);
    if (!context().limits().has_warps()) continue;
    EXPECT_LT(bytes<Couplings>(matrix), 0.4 * bytes<Couplings>(matrix, false));
  }
}

// The last rows also have ghosts.
HostMatrix symmetric_band(GlobalIndex rows, const std::vector<GlobalIndex>& offsets, Count ghosts) {
  HostMatrix matrix = coarse(banded(rows, offsets));
  for (GlobalIndex i = 0; i < rows; ++i) {
    for (const auto& [j, value] : HostRow(matrix.rows[i])) matrix.rows[j][i] = value;
  }
  matrix.width += ghosts;
  for (GlobalIndex k = 0; k < 2 * ghosts; ++k) matrix.rows[rows - 1 - k / 3][rows + k * 7 % ghosts] = -0.5;
  return matrix;
}

TEST_P(SlicedLayout, ASymmetricMatrixKeepsHalfOfItsDiagonals) {
  const Packing half{true, 0.25, false, true};
  for (const Count ghosts : {0, 60}) {
    for (const HostMatrix& a :
         {symmetric_band(2000, {1, 7, 40}, ghosts), symmetric_band(700, {1, 2, 3, 5, 8, 13, 21, 34, 55}, ghosts)}) {
      expect_couplings<float>(a, half, 0, 0, 0);
      if (!context().limits().has_warps()) continue;
      const Sliced<float, Couplings> sliced(context(), to_csr(context(), a), half, 0);
      EXPECT_LT(sliced.bytes(), 0.65 * bytes<Couplings>(a));
    }
  }
}

// As a boundary row whose column was left, among rows too small for the survey to see.
TEST_P(SlicedLayout, AMatrixThatOnlyCountsAsSymmetricKeepsAllItsEntries) {
  const HostMatrix even = symmetric_band(400, {1, 7, 40}, 0);
  HostMatrix uneven = even;
  for (auto& [column, value] : uneven.rows[200]) value = column == 200 ? 1 : 0;
  const Packing half{true, 1, false, true};
  expect_couplings<float>(uneven, half, 0, 0, 0);

  Csr csr = to_csr(context(), even);
  Sliced<float, Couplings> sliced(context(), csr, half, 0);
  csr.values = to_csr(context(), uneven).values;
  sliced.assign(context(), csr, half);
  expect_product(sliced, uneven);
}

// A sample is unlikely to meet the one row. Its few entries get diagonals of their own, and its many get slices.
TEST_P(SlicedLayout, ARowMayHaveDiagonalsThatNoOtherHas) {
  for (const GlobalIndex more : {1, 12, 100}) {
    HostMatrix a = coarse(banded(on_gpu() ? 90000 : 9000, {-40, -7, -1, 1, 7, 40}));
    for (GlobalIndex k = 0; k < more; ++k) a.rows[4321][100 + 3 * k] = 0.5;
    expect_couplings<float>(a, {true, 0.25}, 0, 0, 0);
    if (context().limits().has_warps()) {
      EXPECT_EQ(bytes<Couplings>(a) < 0.35 * bytes<Couplings>(a, false), more == 1);
    }
  }
}

TEST_P(SlicedLayout, DiagonalsTakeNewValuesAndNameTheirEntries) {
  const HostMatrix first = symmetric_band(300, {1, 7, 40}, 20), second = scaled(first, -3);
  const Packing packing{true, 1, true, true};
  Csr csr = to_csr(context(), first);
  Sliced<float, Couplings> sliced(context(), csr, packing, 0);
  csr.values = to_csr(context(), second).values;
  sliced.assign(context(), csr, packing);

  const Array<double> sums = array<double>(second * ones(second.width));
  const Sliced<double, Couplings> twin = sliced.for_doubles();
  const StoredRows<Couplings> stored{twin.view(), sums};
  const Array<Index> lengths(context(), csr.rows + 1);
  launch(context(), csr.rows, MeasureStoredRows<Couplings>{stored, lengths});
  const Csr named = Csr::with_lengths(context(), csr.width, lengths);
  launch(context(), csr.rows, UnpackStoredRows<Couplings>{stored, named.view()});
  EXPECT_EQ(to_host(context(), named), second);
}

TEST_P(SlicedLayout, PackedRowsGiveTheSameSlices) {
  const HostMatrix a = shifted(coarse(random_matrix(70, 90, 0, 40, 1)), 0.5);
  const Csr packed = packed_copy(context(), to_csr(context(), a, 1));
  for (const int parts_log2 : {0, 2}) expect_product({context(), packed, {true}, parts_log2}, a);
}

TEST_P(SlicedLayout, RemaindersGiveEveryFormTheDigitsOfFloats) {
  if (!context().limits().has_warps()) GTEST_SKIP() << "a core keeps none";
  const HostMatrix far = with_far_columns([](GlobalIndex i) { return i % 2 == 0 ? 200 : 139000; });
  for (const HostMatrix& a : {banded(333, {-40, -7, -1, 1, 7}), shifted(random_matrix(70, 90, 9, 10, 1), 0.5),
                              shifted(random_matrix(70, 90, 0, 40, 2), 0.5), scaled(far, 0.7)}) {
    for (const int parts_log2 : {0, 2}) {
      const auto rows = static_cast<Index>(a.height());
      const Numbers p = coarse_vector(a.width, 1);
      const Sliced<float, Couplings> sliced(context(), to_csr(context(), a), {true, 1, true}, parts_log2);
      const Array<float> sums = array<float>(a * ones(a.width)), given = array<float>(p), q(context(), rows);
      const double dot = reduce(context(), rows, MultiplyRefined{{sliced.view(), sums}, given, 2, q}, sliced.shape());
      const Numbers expected = a * p;
      expect_near(numbers(q), expected, 4e-6);
      EXPECT_NEAR(dot, 2 * std::inner_product(expected.begin(), expected.end(), p.begin(), 0.0), 1e-3);
    }
  }
}

TEST_P(SlicedLayout, NoRowsOrEmptyOnes) {
  expect_exact({{}, 3}, 1);
  expect_weights<float>({std::vector<HostRow>(40), 0}, true, 0, 0);
  expect_weights<float>(coarse(random_matrix(70, 9, 0, 1, 1)), true, 0, 0);
}

TEST_P(SlicedLayout, EachFormatRoundsWithinItsPrecision) {
  const HostMatrix matrix = shifted(random_matrix(45, 60, 0, 20, 1), 3);
  for (const int parts_log2 : {0, 2}) {
    expect_couplings<float>(matrix, {true, 1}, parts_log2, 0x1p-8);
    expect_couplings<float>(matrix, {false, 1}, parts_log2, 1e-6);
    expect_couplings<double>(matrix, {false, 1}, parts_log2, 1e-14);
    expect_weights<float>(matrix, true, parts_log2, 1e-6);
    expect_weights<double>(matrix, false, parts_log2, 1e-14);
  }
}

TEST_P(SlicedLayout, OnlySlicesWhoseColumnsLieFarApartAreNotNarrow) {
  const HostMatrix near = with_far_columns([](GlobalIndex i) { return 70000 + i % 2 * 65535; });
  const HostMatrix mixed = with_far_columns([](GlobalIndex i) { return i == 40 ? 70000 + 65536 : 70000; });
  const HostMatrix far = with_far_columns([](GlobalIndex i) { return 100 + i % 2 * 139899; });
  EXPECT_LT(bytes<Couplings>(near), bytes<Couplings>(mixed));
  EXPECT_LT(bytes<Couplings>(mixed), bytes<Couplings>(far));
  EXPECT_LT(bytes<Weights>(near), bytes<Weights>(mixed));
  EXPECT_LT(bytes<Weights>(mixed), bytes<Weights>(far));
  expect_exact(near, 0);
  expect_exact(far, 1);
  for (const int parts_log2 : {0, 3}) expect_exact(mixed, parts_log2);
}

TEST_P(SlicedLayout, SlicesWhoseColumnsJustDoAndDoNotShareOneBase) {
  for (const GlobalIndex span : {65535, 65536}) {
    expect_exact(with_far_columns([&](GlobalIndex i) { return i / slice_slots * slice_slots + span; }), 0);
  }
}

TEST_P(SlicedLayout, StepsWhoseColumnsAreConsecutiveOrOnlyEndSo) {
  expect_exact(with_far_columns([](GlobalIndex i) { return 200 + i; }), 0);
  expect_exact(with_far_columns([](GlobalIndex i) { return i == 40 ? 150 : 200 + i; }), 0);
}

TEST_P(SlicedLayout, UnevenRowsAreNotPadded) {
  HostMatrix uneven = shifted(coarse(random_matrix(96, 300, 0, 3, 1)), 0.5);
  for (GlobalIndex i = 5; i < uneven.height(); i += slice_slots) {
    for (GlobalIndex j = 100; j < 300; ++j) uneven.rows[i][j] = 0.25;
  }
  EXPECT_LT(bytes<Couplings>(uneven), 10.0 * static_cast<double>(uneven.nonzeros()));
  for (const int parts_log2 : {0, 1, 3}) expect_exact(uneven, parts_log2);
}

TEST_P(SlicedLayout, AFewLongRowsOfDoublesPadLittle) {
  HostMatrix hubs = shifted(random_matrix(640, 4000, 2, 3, 1), 0.5);
  for (GlobalIndex i = 5; i < hubs.height(); i += 4 * slice_slots) {
    for (GlobalIndex j = 0; j < hubs.width; ++j) hubs.rows[i][j] = 0.25;
  }
  const Sliced<double, Couplings> sliced(context(), to_csr(context(), hubs), {});
  EXPECT_LT(static_cast<double>(sliced.bytes()), 5 * 12.0 * static_cast<double>(hubs.nonzeros()));
}

TEST_P(SlicedLayout, ColumnsAtAndPastTheEndOfTheJaggedRange) {
  constexpr Index largest = Jagged<std::uint32_t>::largest_offset;
  const Array<float> x = zeros<float>(context(), largest + 9);
  copy(context(), array<float>({3, 5}).data(), 2, x.data() + largest + 7);
  std::vector<double> sizes;
  for (const Index far : {largest + 7, largest + 8}) {
    HostMatrix p{std::vector<HostRow>(32, {{7, 1}}), x.size()};
    p.rows[9] = {{far, 0.5}};
    for (GlobalIndex j = 8; j < 20; ++j) p.rows[9][j] = 1;
    const Sliced<float, Weights> sliced(context(), to_csr(context(), p), {true}, 0);
    const Array<float> result = zeros<float>(context(), 32);
    launch(context(), 32, Prolong<float>{sliced.view(), x, result}, sliced.shape());
    EXPECT_EQ(numbers(result)[9], far == largest + 7 ? 1.5 : 2.5);
    sizes.push_back(sliced.bytes());
  }
  EXPECT_LT(sizes[0], sizes[1]);
}

TEST_P(SlicedLayout, TakesNewValuesInPlaceOnlyForTheSameColumns) {
  // A narrow slice, a wide one and a jagged one.
  HostMatrix first = with_far_columns([](GlobalIndex i) { return i == 40 ? 139999 : 100; });
  for (GlobalIndex i = 32; i < 64; ++i) first.rows[i][139990] = 0.5;
  for (GlobalIndex j = 100; j < 120; ++j) first.rows[70][j] = 0.125;
  const HostMatrix second = scaled(first, -3), third = with_far_columns([](GlobalIndex i) { return 200 + i; });

  Csr csr = to_csr(context(), first);
  Sliced<float, Couplings> sliced(context(), csr, {true}, 0);
  csr.values = to_csr(context(), second).values;
  context().pool().reset_peak();
  sliced.assign(context(), csr, {true});
  EXPECT_EQ(context().pool().peak_bytes(), context().pool().live_bytes());
  expect_product(sliced, second);

  csr = {};  // the next columns may get the same address
  sliced.assign(context(), to_csr(context(), third), {true});
  expect_product(sliced, third);
}

// Else a symmetric matrix would not stay so.
TEST_P(SlicedLayout, CouplingsRoundAlikeInEveryForm) {
  HostMatrix mixed = with_far_columns([](GlobalIndex i) { return i == 40 ? 139999 : 100; });
  for (HostRow& row : mixed.rows) row[96] = 0.3;
  const Sliced<float, Couplings> sliced(context(), to_csr(context(), mixed), {true}, 0);
  Numbers x(mixed.width);
  x[96] = 1;
  const Array<float> none = zeros<float>(context(), 96), given = array<float>(x), result(context(), 96);
  launch(context(), 96, Residual<float>{{sliced.view(), none}, none, given, result}, sliced.shape());
  const Numbers column = numbers(result);
  EXPECT_NEAR(column[0], -0.3, 0x1p-9);
  EXPECT_EQ(column, Numbers(96, column[0]));
}

TEST_P(SlicedLayout, WeightsAtAndPastTheEndsOfTheNarrowRange) {
  for (const double weight : {2 - 0x1p-14, 0x1p-14 - 2, 2.0, -2.0, 0x1p-14, 0x1p-15}) {
    HostMatrix p = identity(70);
    p.rows[33][33] = weight;
    expect_weights<float>(p, true, 0, 0);
  }
}

TEST_P(SlicedLayout, SnappedWeightsAreNarrowAndKeepASumOfOne) {
  HostMatrix p = random_matrix(64, 50, 1, 9, 1);
  for (HostRow& row : p.rows) {
    double sum = 0;
    for (auto& [column, value] : row) sum += value = std::abs(value);
    for (auto& [column, value] : row) value /= sum;
  }
  const HostMatrix result = snapped(p);
  ASSERT_EQ(result.nonzeros(), p.nonzeros());
  for (GlobalIndex i = 0; i < p.height(); ++i) {
    for (const auto& [column, value] : p.rows[i]) EXPECT_NEAR(result.rows[i].at(column), value, Weights::unit);
  }
  EXPECT_EQ(result * ones(p.width), ones(p.height()));
  EXPECT_LT(bytes<Weights>(result), 0.6 * bytes<Weights>(p));
  expect_weights<float>(result, true, 0, 0);
}

TEST_P(SlicedLayout, SnappingKeepsTheDigitsOfVerySmallAndLargeWeights) {
  const HostMatrix p{{{{0, 1e-5}, {1, 3e-4}}, {}, {{0, 2.3}, {1, -1.3}}}, 2};
  expect_near(snapped(p), p, 0x1p-24);
}

}  // namespace
}  // namespace cairn
