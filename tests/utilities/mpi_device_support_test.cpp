#include "utilities/mpi_device_support.hpp"

#include <gtest/gtest.h>
#include <mpi.h>

#include <string>

namespace cairn {
namespace {

// A mock of a process with these libraries.
OpenMpiFacts facts(std::optional<bool> cuda_support, const std::string& libraries) {
  return {[=](const char* /*name*/) { return cuda_support; },
          [=](std::string_view part) { return libraries.find(part) != std::string::npos; }};
}

TEST(DeviceSupport, NeedsTheSettingAndATransportThatKnowsTheMemory) {
  EXPECT_TRUE(bear_out_the_claim(facts(true, "/libmpi.so"), "cuda"));
  EXPECT_FALSE(bear_out_the_claim(facts(false, "/libmpi.so"), "cuda"));
  EXPECT_FALSE(bear_out_the_claim(facts(true, "/libucp.so"), "cuda"));
  EXPECT_FALSE(bear_out_the_claim(facts(true, "/libfabric.so"), "cuda"));
  EXPECT_TRUE(bear_out_the_claim(facts(std::nullopt, "/libucp.so /ucx/libuct_cuda.so"), "cuda"));
  EXPECT_FALSE(bear_out_the_claim(facts(true, "/libucp.so /ucx/libuct_cuda.so"), "hip"));
  EXPECT_TRUE(bear_out_the_claim(facts(false, "/libucp.so /ucx/libuct_rocm.so"), "hip"));
}

TEST(DeviceSupport, ReadsThisProcess) {
  const OpenMpiFacts found = facts_of_this_process();
  EXPECT_TRUE(found.has_loaded("/libc."));
  EXPECT_FALSE(found.has_loaded("/no_such_library."));
  EXPECT_EQ(found.setting("no_such_setting"), std::nullopt);
#ifdef OPEN_MPI
  EXPECT_EQ(found.setting("mpi_param_check").has_value(), true);
#endif
}

}  // namespace
}  // namespace cairn
