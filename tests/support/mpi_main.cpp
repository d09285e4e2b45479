// The main function of a test program in a build with MPI. Every rank runs every test; rank 0 reports them all, and
// the others report their failures.
#include <gtest/gtest.h>
#include <mpi.h>

#include <iostream>

#include "tests/support/contexts.hpp"
#include "utilities/mpi_communicator.hpp"

namespace {

class RankListener : public ::testing::EmptyTestEventListener {
 public:
  RankListener() { MPI_Comm_dup(MPI_COMM_WORLD, &communicator_); }

  void OnTestPartResult(const ::testing::TestPartResult& result) override {
    if (rank_ == 0 || !result.failed()) return;
    std::cerr << cairn::concatenate("[ rank ", rank_, " ] ", result, '\n');
  }

  // A rank that left a test early may have left the others waiting for it.
  void OnTestEnd(const ::testing::TestInfo& test) override {
    constexpr double patience_seconds = 20;
    const double deadline = MPI_Wtime() + patience_seconds;
    MPI_Request all_ended = MPI_REQUEST_NULL;
    MPI_Ibarrier(communicator_, &all_ended);
    for (int done = 0; done == 0; MPI_Test(&all_ended, &done, MPI_STATUS_IGNORE)) {
      if (test.result()->Passed() || test.result()->Skipped() || MPI_Wtime() < deadline) continue;
      std::cerr << test.test_suite_name() << '.' << test.name() << " failed, and other ranks are stuck in it\n";
      MPI_Abort(MPI_COMM_WORLD, 1);
    }
  }

 private:
  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = cairn::world()->rank();
};

}  // namespace

std::shared_ptr<const cairn::Communicator> cairn::world() {
  static const auto ranks = std::make_shared<const MpiCommunicator>(MPI_COMM_WORLD);
  return ranks;
}

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  ::testing::InitGoogleTest(&argc, argv);
  auto& listeners = ::testing::UnitTest::GetInstance()->listeners();
  if (cairn::world()->rank() != 0) delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new RankListener);
  const bool failed = cairn::world()->any(RUN_ALL_TESTS() != 0);
  MPI_Finalize();
  return failed ? 1 : 0;
}
