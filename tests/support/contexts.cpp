#include "tests/support/contexts.hpp"

#include <cstdlib>
#include <utility>

#include "tests/support/emulator/runtime.hpp"

namespace cairn {

const std::vector<TestBackend>& test_backends() {
  static const std::vector<TestBackend> backends{
      {"host", Backend::host},
      {"emulator_4_reverse", Backend::emulator, 4, emulator::Order::reverse},
      {"emulator_32_forward", Backend::emulator, 32, emulator::Order::forward},
      {"emulator_64_shuffled", Backend::emulator, 64, emulator::Order::shuffled},
      {"cuda", Backend::cuda},
      {"hip", Backend::hip}};
  return backends;
}

std::shared_ptr<Context> make_test_context(const TestBackend& backend, std::shared_ptr<const Communicator> ranks) {
  const std::shared_ptr<Runtime> runtime =
      backend.backend == Backend::emulator ? std::make_shared<emulator::EmulatorRuntime>(backend.lanes, backend.order)
                                           : open_runtime(backend.name, ranks->rank_on_node());
  runtime->activate();
  const bool on_host = backend.backend == Backend::host || backend.backend == Backend::emulator;
  const auto allocate = [runtime, on_host](std::size_t bytes) {
    void* memory = runtime->allocate(bytes);
    if (memory && on_host) emulator::poison(memory, bytes);
    return memory;
  };
  auto context = std::make_shared<Context>(runtime, std::move(ranks));
  // Allocating on a GPU is slow, and helps only a sanitizer that watches the ends of arrays or their first values.
  if (!on_host && std::getenv("CAIRN_SEPARATE_ARRAYS") == nullptr) return context;
  context->pool().set_allocator(
      {allocate, [runtime](void* memory, std::size_t /*bytes*/) { runtime->release(memory); }});
  return context;
}

void OnEachBackend::SetUp() {
  try {
    world()->together([&] { context_ = make_test_context(GetParam()); });
  } catch (const Error& error) {
    if (error.status() != Status::device_error) throw;
    GTEST_SKIP() << error.what();
  }
}

}  // namespace cairn
