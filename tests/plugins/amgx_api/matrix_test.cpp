// Each way of handing over a system leads to its known solution.
#include <algorithm>
#include <cmath>

#include "tests/plugins/amgx_api/support.hpp"

namespace amgx_test {
namespace {

using testing::HasSubstr;

// The file numbers rows in rank order, so they must come in runs.
std::string write_file(const Problem& p) {
  const Handles writer;
  std::string path = scratch_path("system.mtx");
  writer.upload(p);
  EXPECT_OK(AMGX_write_system(writer.a, writer.b, writer.x, path.c_str()));
  return path;
}

TEST(Upload, GlobalColumnsWithAnyOwners) {
  for (const AMGX_Mode mode : {AMGX_mode_dDDI, AMGX_mode_hDDI}) {
    for (const Problem& p : {Problem(1, false), Problem(1, true), Problem(3, true)}) {
      const Handles h(tight, mode);
      h.upload(p);
      h.expect_solution(p);
    }
  }
}

TEST(Upload, DistributionWithNarrowColumns) {
  const Problem p(2);
  const Handles h;
  const std::vector<int> columns(p.columns.begin(), p.columns.end());
  std::vector<int> firsts;
  for (int r = 0; r <= ranks; ++r)
    firsts.push_back(static_cast<int>(std::lower_bound(p.owners.begin(), p.owners.end(), r) - p.owners.begin()));
  AMGX_distribution_handle distribution = nullptr;
  EXPECT_OK(AMGX_distribution_create(&distribution, h.config));
  EXPECT_OK(AMGX_distribution_set_32bit_colindices(distribution, 1));
  EXPECT_OK(AMGX_distribution_set_partition_data(distribution, AMGX_DIST_PARTITION_OFFSETS, firsts.data()));
  EXPECT_OK(AMGX_matrix_upload_distributed(h.a, Problem::size, p.rows(), p.entries(), 2, 2, p.offsets.data(),
                                           columns.data(), p.values.data(), nullptr, distribution));
  EXPECT_OK(AMGX_distribution_destroy(distribution));
  h.expect_solution(p);
}

TEST(Upload, WithoutMapsEachRankHasItsOwnMatrix) {
  const Handles h;
  const std::vector<int> offsets = {0, 2, 3}, columns = {1, 0, 1};
  const Values values = {1, 2, 4}, b = {4.0 + 2 * rank, 8};
  EXPECT_OK(AMGX_matrix_upload_all(h.a, 2, 3, 1, 1, offsets.data(), columns.data(), values.data(), nullptr));
  EXPECT_OK(AMGX_vector_upload(h.b, 2, 1, b.data()));
  EXPECT_OK(AMGX_vector_set_zero(h.x, 2, 1));
  EXPECT_THAT(h.solve(), near({1.0 + rank, 2}, 1e-9));
  int pattern = -1, symmetric = -1, dominant = -1;
  EXPECT_OK(AMGX_matrix_check_symmetry(h.a, &pattern, &symmetric));
  EXPECT_OK(AMGX_matrix_check_diag_dominant(h.a, &dominant));
  EXPECT_THAT((std::vector{pattern, symmetric, dominant}), testing::ElementsAre(0, 0, 1));
}

// A problem as a caller holds it who keeps the diagonal apart, and each block by columns.
struct Apart {
  explicit Apart(const Problem& p) {
    for (int row = 0; row < p.rows(); ++row) {
      for (int k = p.offsets[row]; k < p.offsets[row + 1]; ++k) {
        if (k > p.offsets[row]) columns.push_back(p.columns[k]);
        for (const int place : {0, 2, 1, 3})
          (k > p.offsets[row] ? values : diagonal).push_back(p.values[4 * k + place]);
      }
      offsets.push_back(static_cast<int>(columns.size()));
    }
  }
  std::vector<int> offsets = {0};
  std::vector<std::int64_t> columns;
  Values values, diagonal;
};

TEST(Upload, SeparateDiagonalAndBlocksByColumns) {
  const Problem p(2, true), shifted(2, true, 1);
  const Apart apart(p);
  const Handles h(std::string(tight) + ", block_format=COL_MAJOR");
  EXPECT_OK(AMGX_matrix_upload_all_global(h.a, Problem::size, p.rows(), apart.offsets.back(), 2, 2,
                                          apart.offsets.data(), apart.columns.data(), apart.values.data(),
                                          apart.diagonal.data(), 1, 1, p.owners.data()));
  h.expect_solution(p);
  EXPECT_OK(
      AMGX_matrix_replace_coefficients(h.a, p.rows(), apart.offsets.back(), nullptr, Apart(shifted).diagonal.data()));
  h.expect_solution(shifted);

  std::vector<int> offsets(p.rows() + 1), columns(apart.columns.size());
  Values values(apart.values.size());
  void* diagonal = nullptr;
  EXPECT_OK(AMGX_matrix_download_all(h.a, offsets.data(), columns.data(), values.data(), &diagonal));
  EXPECT_EQ(offsets, apart.offsets);
  EXPECT_EQ(Values(static_cast<double*>(diagonal), static_cast<double*>(diagonal) + apart.diagonal.size()),
            Apart(shifted).diagonal);
  std::free(diagonal);
}

TEST(Upload, Floats) {
  const Problem p(1, false, 0.5);
  const Handles h(tight, AMGX_mode_dFFI);
  const std::vector<float> values(p.values.begin(), p.values.end()), b(p.b.begin(), p.b.end());
  std::vector<float> x(b.size());
  EXPECT_OK(AMGX_matrix_upload_all_global(h.a, Problem::size, p.rows(), p.entries(), 1, 1, p.offsets.data(),
                                          p.columns.data(), values.data(), nullptr, 1, 1, nullptr));
  EXPECT_OK(AMGX_vector_upload(h.b, p.rows(), 1, b.data()));
  EXPECT_OK(AMGX_solver_setup(h.solver, h.a));
  EXPECT_OK(AMGX_solver_solve_with_0_initial_guess(h.solver, h.b, h.x));
  EXPECT_OK(AMGX_vector_download(h.x, x.data()));
  EXPECT_THAT(Values(x.begin(), x.end()), near(p.own_part(p.solution), 1e-4));
}

TEST(Upload, SolvesFollowNewCoefficientsAndNewUploads) {
  const Problem p(3), shifted(3, false, 2), other(1, true);
  const Handles h;
  h.upload(p);
  h.expect_solution(p);
  EXPECT_OK(AMGX_matrix_replace_coefficients(h.a, p.rows(), p.entries(), shifted.values.data(), nullptr));
  h.expect_solution(shifted);
  h.upload(other);
  EXPECT_OK(AMGX_solver_solve(h.solver, h.b, h.x));
  EXPECT_THAT(download(h.x), near(other.own_part(other.solution), 1e-8));
}

TEST(Upload, OneRanksMistakeIsEveryRanksError) {
  const Problem p;
  const Handles h;
  const int entries = p.entries() - (rank == ranks - 1 ? 1 : 0);
  EXPECT_EQ(AMGX_matrix_upload_all_global(h.a, Problem::size, p.rows(), entries, 1, 1, p.offsets.data(),
                                          p.columns.data(), p.values.data(), nullptr, 1, 1, nullptr),
            AMGX_RC_BAD_PARAMETERS);
  EXPECT_THAT(printed, HasSubstr("the row offsets end at"));
  EXPECT_EQ(AMGX_solver_setup(h.solver, h.a), AMGX_RC_BAD_PARAMETERS);
  EXPECT_EQ(AMGX_matrix_upload_all(h.a, 1, 1, 2, 3, nullptr, nullptr, nullptr, nullptr),
            AMGX_RC_NOT_SUPPORTED_BLOCKSIZE);
  AMGX_matrix_handle complex = nullptr;
  EXPECT_EQ(AMGX_matrix_create(&complex, h.resources, AMGX_mode_dZZI), AMGX_RC_BAD_MODE);
  EXPECT_THAT(printed, HasSubstr("real systems only"));
}

TEST(Files, WhatIsWrittenIsReadWithOtherOwners) {
  const std::string path = write_file(Problem(2));
  const Problem p(2, true);
  const Handles h;
  EXPECT_OK(
      AMGX_read_system_distributed(h.a, h.b, h.x, path.c_str(), 1, ranks, nullptr, Problem::size, p.owners.data()));
  EXPECT_EQ(download(h.b), p.b);
  h.expect_solution(p);
  EXPECT_OK(AMGX_read_system(h.a, h.b, h.x, path.c_str()));
  EXPECT_THAT(h.solve(), near(p.solution, 1e-8));
  EXPECT_EQ(AMGX_read_system_distributed(h.a, h.b, h.x, "absent.mtx", 1, ranks, nullptr, 0, nullptr), AMGX_RC_IO_ERROR);
}

TEST(Files, MapsOfOneRing) {
  const std::string path = write_file(Problem(2));
  const Problem p(2, true);
  const Handles h;
  int rows = 0, entries = 0, height = 0, width = 0, count = 0;
  int *offsets, *columns, *neighbours, *send_sizes, **send_maps, *receive_sizes, **receive_maps;
  void *values, *diagonal, *b, *x;
  ASSERT_EQ(AMGX_read_system_maps_one_ring(&rows, &entries, &height, &width, &offsets, &columns, &values, &diagonal, &b,
                                           &x, &count, &neighbours, &send_sizes, &send_maps, &receive_sizes,
                                           &receive_maps, h.resources, AMGX_mode_dDDI, path.c_str(), 1, ranks, nullptr,
                                           Problem::size, p.owners.data()),
            AMGX_RC_OK);
  EXPECT_OK(AMGX_matrix_comm_from_maps_one_ring(h.a, 1, count, neighbours, send_sizes,
                                                const_cast<const int**>(send_maps), receive_sizes,
                                                const_cast<const int**>(receive_maps)));
  EXPECT_OK(AMGX_matrix_upload_all(h.a, rows, entries, height, width, offsets, columns, values, diagonal));
  EXPECT_OK(AMGX_free_system_maps_one_ring(offsets, columns, values, diagonal, b, x, count, neighbours, send_sizes,
                                           send_maps, receive_sizes, receive_maps));
  h.expect_solution(p);
}

TEST(Poisson, RowsSumToTheirMissingNeighbours) {
  const Handles h;
  EXPECT_OK(AMGX_generate_distributed_poisson_7pt(h.a, h.b, h.x, 1, 1, 3, 4, 5, 1, ranks, 1));
  EXPECT_OK(AMGX_matrix_vector_multiply(h.a, h.b, h.x));
  double own = 0;
  for (const double value : download(h.x)) own += value;
  EXPECT_EQ(sum(own), 2 * (3 * 5 + (3 + 5) * 4 * ranks));
  int pattern = 0, symmetric = 0;
  EXPECT_OK(AMGX_matrix_check_symmetry(h.a, &pattern, &symmetric));
  EXPECT_EQ(symmetric, 1);
}

}  // namespace
}  // namespace amgx_test
