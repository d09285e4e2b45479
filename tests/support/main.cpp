// The main function of a test program in a build without MPI.
#include <gtest/gtest.h>

#include "tests/support/contexts.hpp"

std::shared_ptr<const cairn::Communicator> cairn::world() { return std::make_shared<Communicator>(); }

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
