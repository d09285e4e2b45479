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

TEST_P(Files, DumpGivesBackTheSameBitsOnTheSamePartition) {
  const ScratchFolder folder;
  dealing = Deal::outer_ranks;
  HostMatrix a = tridiagonal(30);
  const Numbers b = random_vector(30, 1);
  for (int row = 0; row < 30; ++row) a.rows[row][row] += b[row] / 3;
  const auto original = matrix(a);
  const auto unready = solver(nullptr, {{"tolerance", "1.2345678901234e-7"}});
  EXPECT_SUCCESS(cairn_solver_set_operator(
      unready.get(), [](const double*, double*, void*) { return 1; }, nullptr));
  EXPECT_SUCCESS(cairn_solver_dump(unready.get(), original.get(), vector(b).get(), nullptr, folder.path("d/").c_str()));

  cairn_matrix* matrix = nullptr;
  cairn_vector* vector = nullptr;
  EXPECT_SUCCESS(cairn_matrix_read(context(), folder.path("d/A").c_str(), 0, &matrix));
  EXPECT_EQ(size_of(matrix, "local_rows"), partition(30).local_size());
  EXPECT_EQ(entries(Owned<cairn_matrix>(matrix).get()), a);
  EXPECT_SUCCESS(cairn_vector_read(context(), folder.path("d/b.mtx").c_str(), partition(30).local_size(), &vector));
  EXPECT_EQ(values(Owned<cairn_vector>(vector).get(), 30), b);
  EXPECT_FALSE(std::filesystem::exists(folder.path("d/x.mtx")));
  const std::string settings = file_bytes(folder.path("d/settings.txt"));
  EXPECT_THAT(settings, ::testing::HasSubstr("\ntolerance=1.2345678901234e-07\n"));
  EXPECT_THAT(settings, ::testing::HasSubstr("\nleft_out=the caller's operator\n"));
}

TEST_P(Files, DumpThatFailsLeavesNothingAndOverwritesNothing) {
  const ScratchFolder folder;
  const std::string kept = folder.write("notes.txt", "mine");
  const auto a = matrix(tridiagonal(5));
  const auto b = vector(ones(5));
  const auto dump = [&](const cairn_matrix* matrix, const std::string& path) {
    return cairn_solver_dump(solver(nullptr).get(), matrix, b.get(), b.get(), path.c_str());
  };
  expect_failure(dump(a.get(), folder.path()), CAIRN_FILE_ERROR, "exists already");
  expect_failure(dump(a.get(), kept), CAIRN_FILE_ERROR, "exists already");
  expect_failure(dump(a.get(), folder.path("absent/d")), CAIRN_FILE_ERROR, "cannot write");
  expect_invalid(dump(last_rank() ? nullptr : a.get(), folder.path("d")), "'matrix' is null");
  expect_invalid(dump(a.get(), ""), "name is empty");
  EXPECT_EQ(file_bytes(kept), "mine");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace cairn::api
