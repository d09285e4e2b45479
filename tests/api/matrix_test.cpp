#include <algorithm>
#include <cmath>

#include "tests/api/fixture.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn::api {
namespace {

class MatrixApi : public ApiTest {
 protected:
  // A copy in the back end's memory, which lasts until the test ends.
  template <class Word>
  Word* on_device(const std::vector<Word>& words) {
    Numbers bits(words.size());
    std::transform(words.begin(), words.end(), bits.begin(), bit_cast<double, Word>);
    double* array = nullptr;
    EXPECT_SUCCESS(cairn_vector_get_array(stores_.emplace_back(local_vector(bits)).get(), &array));
    return reinterpret_cast<Word*>(array);
  }

  Owned<cairn_matrix> product(const cairn_matrix* left, const cairn_matrix* right) {
    cairn_matrix* result = nullptr;
    EXPECT_SUCCESS(cairn_matrix_multiply(left, right, &result));
    return Owned<cairn_matrix>(result);
  }

  Owned<cairn_matrix> transpose(const cairn_matrix* a) {
    cairn_matrix* result = nullptr;
    EXPECT_SUCCESS(cairn_matrix_transpose(a, &result));
    return Owned<cairn_matrix>(result);
  }

 private:
  std::vector<Owned<cairn_vector>> stores_;
};
CAIRN_API_SUITE(MatrixApi, each_backend());

TEST_P(MatrixApi, ReportsItsSizes) {
  const auto a = matrix(tridiagonal(12));
  const Partition rows = partition(12);
  EXPECT_EQ(size_of(a.get(), "rows"), 12);
  EXPECT_EQ(size_of(a.get(), "columns"), 12);
  EXPECT_EQ(size_of(a.get(), "nonzeros"), 34);
  EXPECT_EQ(size_of(a.get(), "local_rows"), rows.local_size());
  EXPECT_EQ(size_of(a.get(), "local_columns"), rows.local_size());
  EXPECT_EQ(size_of(a.get(), "local_nonzeros"), local_arrays(tridiagonal(12), rows).values.size());
  EXPECT_EQ(size_of(a.get(), "first_row"), rows.first());
  EXPECT_EQ(size_of(a.get(), "first_column"), rows.first());
  EXPECT_EQ(size_of(a.get(), "ghost_columns"), (rows.first() > 0) + (rows.end() < 12));
  Count size = 0;
  expect_invalid(cairn_matrix_get_size(a.get(), "height", &size), "unknown size 'height'; the choices are rows, ");
}

TEST_P(MatrixApi, TakesAndFillsDeviceArrays) {
  const HostMatrix a = random_matrix(20, 14, 0, 6, 1);
  const Partition rows = partition(20);
  const Count columns = partition(14).local_size();
  const CsrArrays given = local_arrays(a, rows, 1);
  cairn_matrix* created = nullptr;
  EXPECT_SUCCESS(cairn_matrix_create_csr(context(), rows.local_size(), columns, on_device(given.offsets),
                                         on_device(given.columns), on_device(given.values), 1, CAIRN_MEMORY_DEVICE,
                                         &created));
  const Owned<cairn_matrix> first(created);
  EXPECT_EQ(entries(first.get()), a);
  EXPECT_SUCCESS(cairn_matrix_set_values(first.get(), on_device(scaled(given.values, 3)), CAIRN_MEMORY_DEVICE));

  GlobalIndex* offsets = on_device(std::vector<GlobalIndex>(given.offsets.size()));
  GlobalIndex* indices = on_device(std::vector<GlobalIndex>(given.columns.size()));
  double* numbers = on_device(Numbers(given.values.size()));
  EXPECT_SUCCESS(cairn_matrix_get_csr(first.get(), offsets, indices, numbers, 1, CAIRN_MEMORY_DEVICE));
  EXPECT_SUCCESS(cairn_matrix_create_csr(context(), rows.local_size(), columns, offsets, indices, numbers, 1,
                                         CAIRN_MEMORY_DEVICE, &created));
  EXPECT_EQ(entries(Owned<cairn_matrix>(created).get()), scaled(a, 3));
}

TEST_P(MatrixApi, AddsUpTheElementsOfAllRanks) {
  // Each rank takes every size-th edge of a path whose ends are fixed.
  std::vector<GlobalIndex> rows, columns;
  Numbers terms;
  for (GlobalIndex edge = ranks().rank(); edge <= 10; edge += ranks().size()) {
    for (const GlobalIndex i : {edge, edge + 1}) {
      for (const GlobalIndex j : {edge, edge + 1}) {
        if (std::min(i, j) < 1 || std::max(i, j) > 10) continue;
        rows.push_back(i);
        columns.push_back(j);
        terms.push_back(i == j ? 1 : -1);
      }
    }
  }
  const Count size = partition(10).local_size();
  cairn_matrix* created = nullptr;
  EXPECT_SUCCESS(cairn_matrix_create_coo(context(), size, size, static_cast<Count>(terms.size()), rows.data(),
                                         columns.data(), terms.data(), 1, CAIRN_MEMORY_HOST, &created));
  const Owned<cairn_matrix> a(created);
  EXPECT_EQ(entries(a.get()), tridiagonal(10));
  EXPECT_SUCCESS(cairn_matrix_set_values(a.get(), scaled(terms, 5).data(), CAIRN_MEMORY_HOST));
  EXPECT_EQ(entries(a.get()), scaled(tridiagonal(10), 5));
}

TEST_P(MatrixApi, AppliesTransposesAndMultiplies) {
  const HostMatrix a = random_matrix(21, 17, 0, 7, 2);
  const HostMatrix b = random_matrix(17, 25, 0, 7, 3);
  const Numbers x = random_vector(17, 4);
  for (const char* provider : {"cairn", on_host() ? "cairn" : "vendor"}) {
    EXPECT_SUCCESS(cairn_context_set_option(context(), "provider", provider));
    for (const Deal how : all_deals) {
      dealing = how;
      const auto left = matrix(a);
      const auto right = matrix(b);
      const auto y = vector(Numbers(21, NAN));
      EXPECT_SUCCESS(cairn_matrix_apply(left.get(), vector(x).get(), y.get()));
      expect_near(values(y.get(), 21), a * x, 1e-14);
      EXPECT_EQ(entries(transpose(left.get()).get()), transposed(a));
      expect_near(entries(product(left.get(), right.get()).get()), a * b, 1e-14);
    }
  }
}

TEST_P(MatrixApi, ARankMayOwnRowsButNoColumns) {
  const HostMatrix p = random_matrix(12, 5, 1, 3, 5);
  const CsrArrays arrays = local_arrays(p, partition(12));
  Owned<cairn_matrix> interpolation;
  EXPECT_SUCCESS(create(arrays, last_rank() ? 5 : 0, 0, interpolation));
  const auto ap = product(matrix(tridiagonal(12)).get(), interpolation.get());
  const auto coarse = product(transpose(interpolation.get()).get(), ap.get());
  expect_near(entries(coarse.get()), transposed(p) * (tridiagonal(12) * p), 1e-14);
}

TEST_P(MatrixApi, RefusesAProductWithTooManyEntries) {
  HostMatrix arrow = identity(50'000);
  for (GlobalIndex i = 1; i < arrow.height(); ++i) arrow.rows[0][i] = arrow.rows[i][0] = 1;
  dealing = Deal::middle_rank;
  const auto a = matrix(arrow);
  cairn_matrix* square = nullptr;
  expect_failure(cairn_matrix_multiply(a.get(), a.get(), &square), CAIRN_TOO_LARGE, "entries");
  EXPECT_EQ(square, nullptr);
}

TEST_P(MatrixApi, TruncatesAndThenTakesValuesInTheOrderOfGetCsr) {
  const HostMatrix p = random_matrix(15, 30, 0, 20, 6);
  const auto a = matrix(p);
  EXPECT_SUCCESS(cairn_matrix_truncate(a.get(), 0.2, 4));
  const HostMatrix kept = entries(a.get());
  expect_near(kept, truncated(p, 0.2, 4), 1e-12);
  EXPECT_SUCCESS(set_values(a.get(), scaled(kept, 2)));
  EXPECT_EQ(entries(a.get()), scaled(kept, 2));
}

TEST_P(MatrixApi, ARefusedTruncationChangesNothing) {
  const auto a = matrix(tridiagonal(8));
  expect_invalid(cairn_matrix_truncate(a.get(), last_rank() ? 1.5 : 0.9, 0), "0 to 1");
  expect_invalid(cairn_matrix_truncate(a.get(), 0.9, -1), "0 or more");
  EXPECT_SUCCESS(cairn_context_set_option(context(), "truncation_path", "warp"));
  expect_invalid(cairn_matrix_truncate(a.get(), 0.9, 2), "truncation_path");
  EXPECT_EQ(entries(a.get()), tridiagonal(8));
}

TEST_P(MatrixApi, VectorsStartAtZeroAndWrapWithoutACopy) {
  cairn_vector* created = nullptr;
  const Count size = partition(9).local_size();
  EXPECT_SUCCESS(cairn_vector_create(context(), size, &created));
  const Owned<cairn_vector> owner(created);
  EXPECT_EQ(values(owner.get(), 9), Numbers(9));

  double* array = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(owner.get(), &array));
  EXPECT_SUCCESS(cairn_vector_wrap(context(), size, array, &created));
  const Owned<cairn_vector> wrapper(created);
  EXPECT_SUCCESS(cairn_vector_set_values(wrapper.get(), on_device(ones(size)), CAIRN_MEMORY_DEVICE));
  EXPECT_EQ(values(owner.get(), 9), ones(9));
  EXPECT_SUCCESS(cairn_vector_get_values(vector(Numbers(9, 7)).get(), array, CAIRN_MEMORY_DEVICE));
  EXPECT_EQ(values(wrapper.get(), 9), Numbers(9, 7));
}

}  // namespace
}  // namespace cairn::api
