// Runs a suite of tests on every back end:
//
//   class Transpose : public OnEachBackend {};
//   CAIRN_ON_EACH_BACKEND(Transpose);
//   TEST_P(Transpose, KeepsEveryEntry) { ... context() ... }
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <vector>

#include "device/context.hpp"
#include "options/kernels.hpp"
#include "tests/support/emulator/scheduler.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

struct TestBackend {
  const char* name;
  Backend backend;
  int lanes = 0;
  emulator::Order order = emulator::Order::forward;
};

inline std::ostream& operator<<(std::ostream& stream, const TestBackend& backend) { return stream << backend.name; }

const std::vector<TestBackend>& test_backends();

// All ranks of the test program.
std::shared_ptr<const Communicator> world();

// Each array is an allocation of its own, which sanitizers can watch, and starts out poisoned. On a GPU arrays are not
// poisoned, and come from the pool unless CAIRN_SEPARATE_ARRAYS is set. Throws where the back end is absent.
std::shared_ptr<Context> make_test_context(const TestBackend& backend,
                                           std::shared_ptr<const Communicator> ranks = world());

// Skips the test where its back end is absent.
class OnEachBackend : public ::testing::TestWithParam<TestBackend> {
 protected:
  void SetUp() override;

  Context& context() { return *context_; }
  const Communicator& ranks() { return context_->ranks(); }
  static bool on_gpu() { return GetParam().backend == Backend::cuda || GetParam().backend == Backend::hip; }
  static std::vector<Provider> providers() {
    return on_gpu() ? std::vector{Provider::cairn, Provider::vendor} : std::vector{Provider::cairn};
  }

 private:
  std::shared_ptr<Context> context_;
};

}  // namespace cairn

#define CAIRN_ON_EACH_BACKEND(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(::cairn::test_backends()), ::testing::PrintToStringParamName())
