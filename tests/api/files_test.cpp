#include "tests/support/files.hpp"

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

class Files : public ApiTest {};
CAIRN_API_SUITE(Files, each_backend());

TEST_P(Files, SymmetricMatrixIsExpandedAndTakesNewValuesInRowOrder) {
  const ScratchFolder folder;
  const std::string path = folder.write(
      "t.mtx", "%%MatrixMarket matrix coordinate real symmetric\n3 3 5\n3 3 2\n2 1 -1\n2 2 2\n3 2 -1\n1 1 2\n");
  cairn_matrix* read = nullptr;
  EXPECT_SUCCESS(cairn_matrix_read(context(), path.c_str(), 1, &read));
  const Owned<cairn_matrix> matrix(read);
  EXPECT_EQ(size_of(read, "nonzeros"), 7);
  EXPECT_EQ(entries(read), tridiagonal(3));

  const HostMatrix changed = {{{{0, 1}, {1, 2}}, {{0, 3}, {1, 4}, {2, 5}}, {{1, 6}, {2, 7}}}, 3};
  const Partition rows(ranks(), static_cast<Index>(size_of(read, "local_rows")));
  EXPECT_SUCCESS(cairn_matrix_set_values(read, local_arrays(changed, rows).values.data(), CAIRN_MEMORY_HOST));
  EXPECT_EQ(entries(read), changed);
}

TEST_P(Files, VectorComesBackOnAnotherPartition) {
  const ScratchFolder folder;
  const std::string path = folder.path("x.mtx");
  const Numbers x = random_vector(50, 1);
  EXPECT_SUCCESS(cairn_vector_write(vector(x).get(), path.c_str()));
  dealing = Deal::outer_ranks;
  cairn_vector* read = nullptr;
  EXPECT_SUCCESS(cairn_vector_read(context(), path.c_str(), partition(50).local_size(), &read));
  EXPECT_EQ(values(Owned<cairn_vector>(read).get(), 50), x);
}

TEST_P(Files, FailureOnOneRankReachesAll) {
  const ScratchFolder folder;
  const std::string good = folder.write("x.mtx", "%%MatrixMarket matrix array real general\n1 1\n1\n");
  const std::string absent = folder.path("absent/x.mtx");
  cairn_matrix* matrix = nullptr;
  cairn_vector* read = nullptr;
  expect_failure(cairn_matrix_read(context(), (last_rank() ? absent : good).c_str(), 1, &matrix), CAIRN_FILE_ERROR,
                 "cannot open " + absent);
  expect_invalid(cairn_matrix_read(context(), last_rank() ? nullptr : good.c_str(), 1, &matrix), "'path' is null");
  expect_invalid(cairn_vector_read(context(), good.c_str(), last_rank() ? -1 : 0, &read), "negative");
  expect_failure(cairn_vector_write(vector(ones(3)).get(), absent.c_str()), CAIRN_FILE_ERROR, "cannot write " + absent);
  EXPECT_EQ(matrix, nullptr);
  EXPECT_EQ(read, nullptr);
}

}  // namespace
}  // namespace cairn::api
