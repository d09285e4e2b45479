// How Cairn behaves on a machine with several GPUs, against a mock of the vendor's runtime.
#include <gmock/gmock.h>

#include "api/handles.hpp"
#include "device/choice.hpp"
#include "tests/mock_cuda/machine.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

using ::testing::ElementsAre;

class Devices : public ::testing::Test {
 protected:
  Devices() { machine = {}; }

  static std::shared_ptr<Runtime> open(const char* choice, int turn = 0) {
    return open_among({vendor()}, choice, turn);
  }
  // As a call of the API does.
  static void use(Runtime& runtime) {
    const ActiveDevice device(runtime);
    runtime.release(runtime.allocate(8));
  }
  static Object& stream_of(const Runtime& runtime) { return *static_cast<Object*>(runtime.stream()); }
};

TEST_F(Devices, ARankOpensNoContextButOnItsOwn) {
  machine.taken = {0};
  use(*open("auto", 6));
  EXPECT_THAT(machine.opened, ElementsAre(2));
  EXPECT_EQ(machine.current, no_device);
  EXPECT_EQ(machine.last_error, cudaSuccess);
  EXPECT_TRUE(machine.allocations.empty());
}

TEST_F(Devices, TheProgramsChoiceGoesBeforeTheTurn) {
  for (const int device : {3, 0}) {
    for (const char* choice : {"auto", "cuda", "cuda:current"}) {
      machine = {};
      cudaSetDevice(device);
      use(*open(choice, 1));
      EXPECT_THAT(machine.opened, ElementsAre(device));
      EXPECT_EQ(program_deals_out_devices({vendor()}, "auto"), device > 0);
    }
  }
}

TEST_F(Devices, AnEarlierContextIsNoChoiceOfTheProgram) {
  const auto first = open("cuda:2");
  use(*first);
  EXPECT_EQ(stream_of(*open("auto", 1)).device, 1);
  EXPECT_EQ(stream_of(*open("cuda:current", 1)).device, 0);
}

TEST_F(Devices, ANamedOneLeavesTheProgramsCurrent) {
  cudaSetDevice(3);
  use(*open("cuda:1"));
  EXPECT_THAT(machine.opened, ElementsAre(1, 3));
  EXPECT_EQ(machine.current, 3);
  expect_error(Status::device_error, "this machine has 4", [] { open("cuda:4"); });
}

TEST_F(Devices, TellsArraysAndStreamsOfAnother) {
  void* array = nullptr;
  Object stream{1};
  cudaSetDevice(1);
  cudaMalloc(&array, 8);
  EXPECT_EQ(vendor().kind_of(array), PointerKind::device);
  {
    const auto runtime = open("cuda:2");
    const ActiveDevice device(*runtime);
    EXPECT_EQ(vendor().kind_of(array), PointerKind::other_device);
    machine.has_peer_access = true;
    EXPECT_EQ(vendor().kind_of(array), PointerKind::device);
    expect_error(Status::invalid_input, "does not belong to the context's device, cuda:2",
                 [&] { runtime->set_stream(&stream); });
    stream.device = 2;
    runtime->set_stream(&stream);
    EXPECT_EQ(runtime->stream(), &stream);
  }
  cudaFree(array);
}

TEST_F(Devices, OneWithoutCodeIsFoundAtOnce) {
  machine.has_code = false;
  const char* const cure = "no code for the Mock T4; add 75 to the CMake option CMAKE_CUDA_ARCHITECTURES";
  expect_error(Status::device_error, cure, [] { open("cuda"); });
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(open("auto")->backend(), Backend::host);
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::HasSubstr(cure));
}

TEST_F(Devices, WorkFollowsTheDefaultStreamUnlessGivenAnother) {
  const auto runtime = open("cuda");
  machine.program_captures = true;
  use(*runtime);
  EXPECT_FALSE(machine.default_stream_was_touched);
  EXPECT_EQ(machine.last_error, cudaSuccess);
  machine.program_captures = false;
  use(*runtime);
  EXPECT_TRUE(stream_of(*runtime).follows_default_stream);

  Object given{0};
  runtime->set_stream(&given);
  use(*runtime);
  EXPECT_FALSE(given.follows_default_stream);
}

TEST_F(Devices, WorkThatAsksForTheStreamGivesPlainLaunches) {
  const auto runtime = open("cuda");
  const ActiveDevice device(*runtime);
  char byte = 0;
  const std::function<void()> fill = [&] { runtime->fill_bytes(&byte, 7, 1); };
  const std::function<void()> as_a_library = [&] {
    fill();
    runtime->stream();
  };
  const auto plain = runtime->record(as_a_library);
  EXPECT_EQ(byte, 0);
  plain();
  EXPECT_EQ(byte, 7);
  EXPECT_EQ(machine.graph_launches, 0);
  runtime->record(fill)();
  EXPECT_EQ(machine.graph_launches, 1);
}

TEST_F(Devices, AFailureThatAnotherLibraryLeftIsNotOurs) {
  Context context(open("cuda"));
  const ActiveDevice device(context.runtime());
  Index number = 0;
  machine.last_error = cudaErrorMemoryAllocation;
  use(context.runtime());
  EXPECT_EQ(machine.last_error, cudaErrorMemoryAllocation);
  EXPECT_NO_THROW(context.runtime().exclusive_scan(context, &number, 1));
}

}  // namespace
}  // namespace cairn
