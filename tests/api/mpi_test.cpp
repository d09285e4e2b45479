#include <cairn_mpi.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <future>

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

TEST_P(Communicators, RanksThatDifferInASettingGetOneErrorThatNamesIt) {
  if (ranks().alone()) GTEST_SKIP() << "needs several ranks";
  const auto a = matrix(tridiagonal(300));
  Numbers x(300);
  for (const auto& [name, value] :
       Settings{{"tolerance", "1e-3"}, {"smoother", "chebyshev"}, {"max_coarse_rows", "7"}}) {
    const auto m = solver(a.get());
    if (last_rank()) cairn_solver_set_option(m.get(), name, value);
    const std::string message = concatenate("the ranks differ in the option '", name, "'");
    expect_invalid(solve(m.get(), ones(300), x), message);
    expect_invalid(cairn_solver_refresh(m.get()), message);
    expect_invalid(cairn_solver_setup(m.get(), a.get()), message);
    cairn_solver_set_option(m.get(), name, value);
    EXPECT_SUCCESS(solve(m.get(), ones(300), x));
  }
  const auto m = solver(a.get());
  if (last_rank())
    cairn_solver_set_monitor(
        m.get(), [](const char*, int, double, void*) { return 0; }, nullptr);
  expect_invalid(solve(m.get(), ones(300), x), "whether they have a monitor");
}

// MPI numbers its communicators for Fortran, and gives a new one the lowest free number.
int number_of_the_next_communicator() {
  MPI_Comm probe = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_SELF, &probe);
  const int number = MPI_Comm_c2f(probe);
  MPI_Comm_free(&probe);
  return number;
}

Owned<cairn_context> context_on(MPI_Comm communicator) {
  cairn_context* created = nullptr;
  EXPECT_SUCCESS(cairn_context_create_mpi("host", communicator, &created));
  return Owned<cairn_context>(created);
}

cairn_status collective_call(cairn_context* context) {
  cairn_matrix* matrix = nullptr;
  const cairn_status status =
      cairn_matrix_create_coo(context, 1, 1, 0, nullptr, nullptr, nullptr, 0, CAIRN_MEMORY_HOST, &matrix);
  cairn_matrix_destroy(matrix);
  return status;
}

TEST(MpiContexts, ShareTheirCommunicators) {
  MPI_Comm own = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &own);
  std::vector<Owned<cairn_context>> contexts;
  contexts.push_back(context_on(own));
  const int before = number_of_the_next_communicator();
  for (int k = 0; k < 20; ++k) contexts.push_back(context_on(k % 2 == 0 ? own : MPI_COMM_SELF));
  EXPECT_EQ(number_of_the_next_communicator(), before);
  for (const Owned<cairn_context>& context : contexts) EXPECT_SUCCESS(collective_call(context.get()));

  if (statistic(contexts[0].get(), "rank") == 0) contexts.clear();
  const Owned<cairn_context> latest = context_on(own);
  MPI_Comm_free(&own);
  EXPECT_SUCCESS(collective_call(latest.get()));
}

TEST(MpiContexts, RefuseAThreadThatMpiDoesNotAllow) {
  const Owned<cairn_context> context = context_on(MPI_COMM_WORLD);
  int level = 0;
  MPI_Query_thread(&level);
  if (statistic(context.get(), "ranks") == 1 || level != MPI_THREAD_FUNNELED) GTEST_SKIP();
  std::async(std::launch::async, [&] {
    expect_invalid(collective_call(context.get()), "MPI_THREAD_SERIALIZED");
  }).get();
  EXPECT_SUCCESS(collective_call(context.get()));
}

// The check runs when the program ends, and fails it.
TEST(MpiContexts, ReturnAStatusAfterMpiHasEnded) {
  static cairn_context* const context = context_on(MPI_COMM_WORLD).release();
  std::atexit([] {
    double ranks = 0;
    cairn_context_get_statistic(context, "ranks", &ranks);
    const cairn_status status = collective_call(context);
    cairn_context_destroy(context);
    if (status == (ranks == 1 ? CAIRN_SUCCESS : CAIRN_INVALID_INPUT)) return;
    std::fprintf(stderr, "after MPI_Finalize, a call gave %s\n", cairn_status_name(status));
    std::_Exit(1);
  });
}

}  // namespace
}  // namespace cairn::api
