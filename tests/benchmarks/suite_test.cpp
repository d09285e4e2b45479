#include <gmock/gmock.h>

#include <cstdlib>
#include <stdexcept>

#include "problems/slice.hpp"
#include "tests/support/files.hpp"
#include "tests/support/matrices.hpp"

namespace {

using cairn::HostMatrix;
using suite::Index;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Fails the test unless the columns of each row ascend.
HostMatrix rows_of(const suite::Problem& problem, Index first, Index count) {
  const suite::Slice slice = suite::build_rows(problem, first, count);
  HostMatrix matrix{std::vector<cairn::HostRow>(count), problem.rows};
  for (Index i = 0; i < count; ++i) {
    for (Index k = slice.offsets[i]; k < slice.offsets[i + 1]; ++k) {
      EXPECT_TRUE(k == slice.offsets[i] || slice.columns[k - 1] < slice.columns[k]);
      matrix.rows[i][slice.columns[k]] = slice.values[k];
    }
  }
  return matrix;
}

HostMatrix matrix_of(const std::string& name) {
  const suite::Problem problem = suite::parse_problem(name);
  return rows_of(problem, 0, problem.rows);
}

class SmallProblem : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, SmallProblem,
                         ::testing::Values("lap7:6", "lap27:5", "aniso:9", "reservoir:6", "convection:6", "tet:17",
                                           "shuffled:6", "elasticity:5", "reservoir:6:3", "aniso:8:2"));

TEST_P(SmallProblem, IsSymmetricIfItsKindSaysSo) {
  const HostMatrix a = matrix_of(GetParam());
  if (suite::parse_problem(GetParam()).kind.symmetric) {
    expect_near(transposed(a), a, 1e-14);
  } else {
    EXPECT_FALSE(transposed(a) == a);
  }
}

// Only rows that have all their neighbours are away from the boundary.
TEST_P(SmallProblem, HasZeroSumsInItsFullRows) {
  const HostMatrix a = matrix_of(GetParam());
  const std::vector<double> sums = a * std::vector<double>(a.width, 1);
  const std::size_t full = suite::parse_problem(GetParam()).kind.max_row_entries;
  int full_rows = 0;
  for (Index i = 0; i < a.height(); ++i) {
    EXPECT_LE(a.rows[i].size(), full);
    EXPECT_GT(a.rows[i].at(i), 0);
    if (a.rows[i].size() < full) continue;
    EXPECT_NEAR(sums[i] / a.rows[i].at(i), 0, 1e-14);
    ++full_rows;
  }
  EXPECT_GT(full_rows, 0);
}

TEST_P(SmallProblem, IsTheSameInSlices) {
  const suite::Problem problem = suite::parse_problem(GetParam());
  HostMatrix joined{{}, problem.rows};
  const std::vector<Index> bounds = {0, 7, 7, problem.rows / 2, problem.rows};
  for (std::size_t k = 1; k < bounds.size(); ++k) {
    const HostMatrix slice = rows_of(problem, bounds[k - 1], bounds[k] - bounds[k - 1]);
    joined.rows.insert(joined.rows.end(), slice.rows.begin(), slice.rows.end());
  }
  EXPECT_TRUE(joined == matrix_of(GetParam()));
}

TEST(Suite, BoxesRenumberTheGrid) {
  std::vector<Index> new_numbers(Index{6} * 6 * 6);
  Index next = 0;
  for (const Index corner : {0, 3, 18, 21, 108, 111, 126, 129}) {
    for (Index k = 0; k < 27; ++k) new_numbers[corner + k % 3 + 6 * (k / 3 % 3) + 36 * (k / 9)] = next++;
  }
  const HostMatrix plain = matrix_of("convection:6");
  HostMatrix expected{std::vector<cairn::HostRow>(next), next};
  for (Index i = 0; i < next; ++i) {
    for (const auto& [j, value] : plain.rows[i]) expected.rows[new_numbers[i]][new_numbers[j]] = value;
  }
  EXPECT_EQ(matrix_of("convection:6:3"), expected);
}

TEST(Suite, ElasticityHasNoForceInsideARotatingBody) {
  constexpr Index n = 3, centre = n * n * n / 2;
  std::vector<double> motion;
  for (Index node = 0; node < n * n * n; ++node) {
    const Index x = node % n, y = node / n % n;
    motion.insert(motion.end(), {static_cast<double>(-y), static_cast<double>(x), 0});
  }
  const std::vector<double> force = matrix_of("elasticity:3") * motion;
  for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(force[3 * centre + axis], 0, 1e-14);
}

// With b = 0 and x = 1 the residual is each row's number of missing neighbours: 1 on faces, 2 on edges, 3 at corners.
TEST(Suite, BuildsAndMultipliesAProblemOfSeveralBatches) {
  constexpr Index n = 55, rows = n * n * n, inner = n - 2;
  const suite::Slice slice = suite::build_rows(suite::parse_problem("lap7:55"), 0, rows);
  EXPECT_EQ(slice.offsets[rows], 7 * rows - 6 * n * n);
  const std::vector<double> zeros(rows, 0), ones(rows, 1);
  EXPECT_EQ(suite::squared_norms(slice, zeros.data(), ones.data()).residual,
            6 * inner * inner + 4 * 12 * inner + 9 * 8);
  EXPECT_EQ(suite::squared_norms(slice, ones.data(), zeros.data()).right_hand_side, rows);
}

TEST(Suite, RightHandSideIsUniformAndTheSameInSlices) {
  constexpr Index count = 100'000;
  const auto b = suite::build_right_hand_side(0, count);
  double sum = 0, squares = 0;
  for (Index i = 0; i < count; ++i) {
    sum += b[i];
    squares += b[i] * b[i];
  }
  EXPECT_NEAR(sum / count, 0, 0.01);
  EXPECT_NEAR(squares / count, 1.0 / 3, 0.01);
  EXPECT_EQ(suite::build_right_hand_side(77, 1)[0], b[77]);
}

TEST(Suite, RefusesBadNames) {
  EXPECT_THAT([] { suite::parse_problem("lap9:4"); }, ThrowsMessage<std::invalid_argument>(HasSubstr("lap7, lap27")));
  for (const char* name : {"lap7", "lap7:", "lap7:0", "lap7:-4", "lap7:4x", "lap7:4.5", "lap7: 4",
                           "lap7:4:", "lap7:4:3", "lap7:4:2:2", "tet:4:2"}) {
    EXPECT_THROW(suite::parse_problem(name), std::invalid_argument) << name;
  }
  for (const char* name : {"lap7:700", "shuffled:3000000", "aniso:99999999999999999999999"}) {
    EXPECT_THROW(suite::parse_problem(name), std::length_error) << name;
  }
  EXPECT_EQ(suite::parse_problem("lap7:2000", 64).rows, 8'000'000'000);
  for (const std::string& name : suite::standard_problems()) EXPECT_GT(suite::parse_problem(name).rows, 100'000);
}

TEST(Suite, Spe10ReadsItsFieldFromTheEnvironment) {
  const auto first_row = [] { return rows_of(suite::parse_problem("spe10:1"), 0, 1).rows[0]; };
  const auto field = [](float k) {
    const std::vector<float> values(suite::parse_problem("spe10:1").rows, k);
    return std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
  };
  const cairn::ScratchFolder folder;
  unsetenv("SPE10_DIR");
  EXPECT_THAT(first_row, ThrowsMessage<std::runtime_error>(HasSubstr("needs SPE10_DIR")));
  setenv("SPE10_DIR", folder.path().c_str(), 1);
  EXPECT_THAT(first_row, ThrowsMessage<std::runtime_error>(HasSubstr("cannot open")));
  folder.write("spe10_kx.f32", field(2));
  folder.write("spe10_kz.f32", "cut off");
  EXPECT_THAT(first_row, ThrowsMessage<std::runtime_error>(HasSubstr("spe10_kz.f32 does not hold")));

  // Faces of 20, 40 and 200 square feet over lengths of 20, 10 and 2 feet; the open y face is half a cell away.
  folder.write("spe10_kz.f32", field(0.5));
  EXPECT_EQ(first_row(), (cairn::HostRow{{0, 2 + 8 + 50 + 16}, {1, -2}, {60, -8}, {60 * 220, -50}}));
}

}  // namespace
