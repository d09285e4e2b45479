// Entries are small positive integers, so every sum is exact and none cancels.
#include "device/vendor_sparse.hpp"

#include <cmath>
#include <random>
#include <vector>

#include "tests/support/contexts.hpp"

namespace cairn {
namespace {

struct Dense {
  Index rows, columns;
  std::vector<double> entries = std::vector<double>(Count{rows} * columns);

  double& operator()(Index row, Index column) { return entries[row * columns + column]; }
  double operator()(Index row, Index column) const { return entries[row * columns + column]; }
};

// Every seventh row is empty.
Dense random_matrix(Index rows, Index columns, double density) {
  std::mt19937 random(rows + columns);
  Dense matrix{rows, columns};
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns && i % 7 != 6; ++j) {
      if (std::bernoulli_distribution(density)(random)) matrix(i, j) = std::uniform_int_distribution(1, 9)(random);
    }
  }
  return matrix;
}

Dense operator*(const Dense& a, const Dense& b) {
  Dense product{a.rows, b.columns};
  for (Index i = 0; i < a.rows; ++i) {
    for (Index k = 0; k < a.columns; ++k) {
      for (Index j = 0; j < b.columns; ++j) product(i, j) += a(i, k) * b(k, j);
    }
  }
  return product;
}

class VendorLibrary : public OnEachBackend {
 protected:
  VendorSparse& library() { return context().runtime().vendor_sparse(); }

  VendorCsr compress(const Dense& matrix) {
    std::vector<Index> offsets{0}, indices;
    std::vector<double> values;
    for (Index i = 0; i < matrix.rows; ++i) {
      for (Index j = 0; j < matrix.columns; ++j) {
        if (matrix(i, j) == 0) continue;
        indices.push_back(j);
        values.push_back(matrix(i, j));
      }
      offsets.push_back(static_cast<Index>(indices.size()));
    }
    return {matrix.rows, matrix.columns, upload(context(), offsets), upload(context(), indices),
            upload(context(), values)};
  }

  void expect_same(const VendorCsr& actual, const Dense& matrix) {
    const VendorCsr expected = compress(matrix);
    EXPECT_EQ(actual.rows, expected.rows);
    EXPECT_EQ(actual.columns, expected.columns);
    EXPECT_EQ(download(context(), actual.offsets), download(context(), expected.offsets));
    EXPECT_EQ(download(context(), actual.indices), download(context(), expected.indices));
    EXPECT_EQ(download(context(), actual.values), download(context(), expected.values));
  }

  void expect_product(const Dense& a, const Dense& b) {
    expect_same(library().multiply(context(), compress(a), compress(b)), a * b);
  }
};
INSTANTIATE_TEST_SUITE_P(, VendorLibrary,
                         ::testing::Values(TestBackend{"cuda", Backend::cuda}, TestBackend{"hip", Backend::hip}),
                         ::testing::PrintToStringParamName());

TEST_P(VendorLibrary, MultipliesAVector) {
  for (const Dense& a :
       {random_matrix(300, 200, 0.1), random_matrix(3, 900, 1), Dense{5, 4}, Dense{5, 0}, Dense{0, 4}}) {
    const Dense x = random_matrix(a.columns, 1, 1);
    const auto x_array = upload(context(), x.entries), y = upload(context(), std::vector<double>(a.rows, NAN));
    const auto product = library().prepare_product(context(), compress(a));
    product(x_array, 0, y);
    std::vector<double> expected = (a * x).entries;
    EXPECT_EQ(download(context(), y), expected);

    product(x_array, -3, y);
    for (double& entry : expected) entry *= -2;
    EXPECT_EQ(download(context(), y), expected);
  }
}

TEST_P(VendorLibrary, SeesNewValuesWhenReplayed) {
  Dense a = random_matrix(40, 40, 0.3);
  const Dense x = random_matrix(40, 1, 1);
  const VendorCsr matrix = compress(a);
  const auto x_array = upload(context(), x.entries), y = zeros<double>(context(), a.rows);
  const auto product = library().prepare_product(context(), matrix);
  const std::function<void()> work = [&] { product(x_array, 0, y); };
  const auto replay = context().runtime().record(work);

  for (double& entry : a.entries) entry *= entry;
  copy(context(), compress(a).values.data(), matrix.nonzeros(), matrix.values.data());
  replay();
  EXPECT_EQ(download(context(), y), (a * x).entries);
}

TEST_P(VendorLibrary, MultipliesMatrices) {
  expect_product(random_matrix(150, 120, 0.03), random_matrix(120, 170, 0.05));
  expect_product(random_matrix(9, 60, 1), random_matrix(60, 3000, 0.1));
}

TEST_P(VendorLibrary, MultipliesMatricesToNothing) {
  expect_product(Dense{4, 5}, random_matrix(5, 3, 1));
  expect_product(Dense{0, 5}, random_matrix(5, 3, 1));
  expect_product(Dense{4, 0}, Dense{0, 3});
  expect_product(Dense{2, 2, {0, 1, 0, 0}}, Dense{2, 2, {0, 1, 0, 0}});
}

TEST_P(VendorLibrary, CompressesTriplets) {
  for (const Dense& a : {random_matrix(300, 200, 0.1), Dense{5, 4}}) {
    std::vector<Index> rows, columns;
    std::vector<double> values;
    for (Index k = a.rows * a.columns - 1; k >= 0; --k) {
      if (a.entries[k] == 0) continue;
      rows.push_back(k / a.columns);
      columns.push_back(k % a.columns);
      values.push_back(a.entries[k]);
    }
    const VendorCoo coo{a.rows, a.columns, upload(context(), rows), upload(context(), columns),
                        upload(context(), values)};
    expect_same(library().compress(context(), coo), a);
    EXPECT_EQ(download(context(), coo.row_indices), rows);
  }
}

TEST(HostBackend, HasNoVendorLibrary) { EXPECT_THROW(open_runtime("host")->vendor_sparse(), Error); }

}  // namespace
}  // namespace cairn
