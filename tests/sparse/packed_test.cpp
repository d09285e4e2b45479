// What setup does with one rank's packed matrices.
#include "tests/support/packed.hpp"

#include "sparse/product/product.hpp"
#include "sparse/sliced/snapping.hpp"
#include "sparse/transpose.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn {
namespace {

constexpr double rounding = 0x1p-21;

HostMatrix positive(HostMatrix matrix, double least = 0) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) value = least + std::abs(value);
  }
  return in_21_bits(matrix);
}

class PackedMatrix : public OnEachBackend {
 protected:
  Csr packed(const HostMatrix& matrix) { return packed_copy(context(), to_csr(context(), matrix, 1)); }
  HostMatrix host(const Csr& matrix) { return to_host(context(), matrix); }

  // As a truncated product leaves it.
  Csr in_fours(const HostMatrix& matrix) {
    const auto width = static_cast<Index>(matrix.width);
    return multiply_truncated(context(), packed(identity(matrix.height())), packed(matrix), {0, 4}, {width, 0});
  }
};
CAIRN_ON_EACH_BACKEND(PackedMatrix);

TEST_P(PackedMatrix, IsNeverTakenForAPlainOne) {
  const HostMatrix a = in_21_bits(scaled(random_matrix(40, 70, 0, 50, 1), 1e-200));
  expect_error(Status::internal_error, "packed", [&] { packed(a).view(); });
  const Csr plain = unpacked(context(), packed(a));
  EXPECT_FALSE(plain.packed());
  EXPECT_EQ(host(plain), a);
}

TEST_P(PackedMatrix, RowsArePickedAndStacked) {
  const HostMatrix a = in_21_bits(random_matrix(9, 30, 0, 12, 1)), b = random_matrix(2, 30, 1, 12, 2);
  const Csr picked = pick_rows(context(), packed(a), upload(context(), std::vector<Index>{7, 2}));
  const Csr both = stack(context(), picked, to_csr(context(), b));
  EXPECT_TRUE(both.packed());
  EXPECT_EQ(host(both), in_21_bits({{a.rows[7], a.rows[2], b.rows[0], b.rows[1]}, 30}));
  EXPECT_EQ(host(first_rows(both, 2, picked.nonzeros)), host(picked));
}

TEST_P(PackedMatrix, FoursNeedNoOffsets) {
  const HostMatrix a = positive(random_matrix(70, 30, 0, 4, 1)), b = positive(random_matrix(25, 30, 0, 4, 2));
  const Csr top = in_fours(a), both = stack_fours(context(), top, to_csr(context(), b, 1));
  EXPECT_TRUE(top.starts.empty() && both.starts.empty());
  HostMatrix expected = a;
  expected.rows.insert(expected.rows.end(), b.rows.begin(), b.rows.end());
  EXPECT_EQ(host(both), expected);
  EXPECT_EQ(host(unpacked(context(), both)), expected);
  EXPECT_EQ(host(transpose(context(), both)), transposed(expected));
  EXPECT_EQ(host(first_rows(both, top.rows, top.nonzeros)), a);
}

// The last has rows that are too long for scratch.
TEST_P(PackedMatrix, ItsTransposeIsPacked) {
  for (const HostMatrix& a :
       {random_matrix(90, 60, 0, 4, 1), random_matrix(50, 80, 0, 60, 2), random_matrix(1500, 3, 2, 3, 3)}) {
    const Csr turned = transpose(context(), packed(in_21_bits(a)));
    EXPECT_TRUE(turned.packed());
    EXPECT_EQ(host(turned), transposed(in_21_bits(a)));
  }
}

TEST_P(PackedMatrix, AProductHasTheFormOfItsRightFactor) {
  for (const Count rows : {Count{30}, Count{on_gpu() ? 90000 : 700}}) {
    const HostMatrix a = positive(random_matrix(rows, 110, 0, rows > 30 ? 3 : 40, 1));
    const HostMatrix b = positive(random_matrix(110, 70, 0, 4, 2)), expected = a * b;
    const Csr left = packed(a);
    expect_near(host(multiply(context(), left, to_csr(context(), b))), expected, 1e-12);
    for (const Csr& right : {packed(b), in_fours(b)}) {
      const Csr product = multiply(context(), left, right);
      EXPECT_TRUE(product.packed());
      expect_near(host(product), expected, rounding);
      for (const int limit : {3, 4, 7}) {
        expect_near(host(multiply_truncated(context(), left, right, {0, limit}, {70, 0})),
                    truncated(expected, 0, limit), rounding);
      }
    }
  }
}

// Some rows are empty, and some weights too large for 16 bits. One lane builds each of many rows, and several each of
// few.
TEST_P(PackedMatrix, FoursAreSnappedAndServeTheGalerkinProductAsTheyAre) {
  for (const Count side : {Count{6}, Count{on_gpu() ? 280 : 30}}) {
    const HostMatrix a = laplacian(side);
    HostMatrix given = positive(random_matrix(a.height(), a.height() / 3, 0, 4, 1), 0.01);
    given.rows[5] = {{1, 300.5}, {3, 0.25}};
    Csr p = in_fours(given);
    const Csr r = snap_and_transpose(context(), p);
    const HostMatrix snapped = host(p);
    expect_near(snapped * ones(given.width), given * ones(given.width), 0x1p-15 / 300);
    const Csr plain = to_csr(context(), given);
    snap_weights(context(), plain);
    EXPECT_EQ(snapped, host(plain));
    EXPECT_EQ(host(r), transposed(snapped));
    EXPECT_EQ(download(context(), p.largest_value).at(0).value, 300.5);
    expect_near(host(galerkin_product(context(), r, packed(a), p)), transposed(snapped) * a * snapped, 1e-12);
  }
}

TEST_P(PackedMatrix, APackedGalerkinProductSaysWhatItsRowsLost) {
  for (const int entries : {4, 30}) {
    const HostMatrix a = positive(random_matrix(200, 200, 0, 9, 1)),
                     p = positive(random_matrix(200, 90, 0, entries, 2));
    const HostMatrix exact = transposed(p) * a * p;
    const auto [product, losses] =
        packed_galerkin_product(context(), packed(transposed(p)), packed(a), entries == 4 ? in_fours(p) : packed(p));
    EXPECT_TRUE(product.packed());
    EXPECT_EQ(product.values.size(), exact.nonzeros());
    expect_near(host(product), exact, rounding);
    expect_near(host(product) * ones(90) + download(context(), losses), exact * ones(90), 1e-14);
  }
}

TEST_P(PackedMatrix, TheGalerkinProductReadsTheDiagonalInFull) {
  for (const int longest : {3, 40}) {
    const HostMatrix a = shifted(in_21_bits(random_matrix(130, 130, 0, longest, 1)), 3.1);
    Numbers diagonal;
    for (GlobalIndex i = 0; i < a.height(); ++i) diagonal.push_back(a.rows[i].at(i));
    Csr middle = packed(a);
    middle.full_diagonal = upload(context(), diagonal);
    EXPECT_EQ(host(unpacked(context(), middle)), a);
    for (const int entries : {4, 9}) {
      const HostMatrix p = in_21_bits(random_matrix(130, 40, 0, entries, 2));
      for (const Provider provider : providers()) {
        expect_near(host(galerkin_product(context(), packed(transposed(p)), middle, packed(p), provider)),
                    transposed(p) * a * p, 1e-12);
      }
    }
  }
}

}  // namespace
}  // namespace cairn
