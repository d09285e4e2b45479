#include <cairn_mpi.h>

#include <cmath>

#include "tests/api/fixture.hpp"
#include "utilities/mpi_communicator.hpp"

namespace cairn::api {
namespace {

class Communicators : public ApiTest {};
CAIRN_API_SUITE(Communicators, each_backend());

TEST_P(Communicators, TwoHalvesInReverseOrderSolveAndFailApart) {
  const int colour = ranks().rank() % 2, size = 150 + 100 * colour;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, colour, -ranks().rank(), &half);
  cairn_context* created = nullptr;
  EXPECT_SUCCESS(cairn_context_create_mpi(backend(), half, &created));
  Caller caller;
  caller.adopt(created, std::make_shared<MpiCommunicator>(half));
  MPI_Comm_free(&half);

  HostMatrix a = tridiagonal(size);
  expect_near(caller.solution(a, ones(size), {{"max_coarse_rows", "4"}}), tridiagonal_solution(size), 1e-6);
  if (colour == 0) a.rows[0][0] = NAN;
  Owned<cairn_matrix> matrix;
  EXPECT_EQ(caller.create(a, matrix), colour == 0 ? CAIRN_INVALID_INPUT : CAIRN_SUCCESS);
}

}  // namespace
}  // namespace cairn::api
