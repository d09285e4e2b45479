#include "device/pool.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "device/host/runtime.hpp"
#include "utilities/error.hpp"

namespace cairn {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::size_t mebibyte = 1 << 20;

// Has a fixed amount of memory, and counts the requests for it.
class SmallDevice : public HostRuntime {
 public:
  void* allocate(std::size_t bytes) override {
    if (bytes > room) return nullptr;
    ++allocations;
    room -= bytes;
    return held.emplace(HostRuntime::allocate(bytes), bytes).first->first;
  }
  void release(void* pointer) noexcept override {
    room += held.extract(pointer).mapped();
    HostRuntime::release(pointer);
  }

  std::size_t room = 4096 * mebibyte;
  int allocations = 0;
  std::map<void*, std::size_t> held;
};

class Pools : public ::testing::Test {
 protected:
  // Takes and frees blocks of 1 byte to 16 MiB at random, and checks each against the live ones.
  void churn() {
    std::mt19937 random(1);
    std::vector<std::shared_ptr<void>> blocks(60);
    std::map<std::uintptr_t, std::size_t> live;
    for (int step = 0; step < 5000; ++step) {
      auto& block = blocks[random() % blocks.size()];
      live.erase(reinterpret_cast<std::uintptr_t>(block.get()));
      block.reset();
      const std::size_t scale = std::size_t{1} << random() % 25;
      const std::size_t bytes = 1 + random() % scale;
      block = pool->allocate(bytes);

      const auto start = reinterpret_cast<std::uintptr_t>(block.get());
      ASSERT_EQ(start % 256, 0U);
      ASSERT_TRUE(live.emplace(start, bytes).second);
      std::uintptr_t end = 0;
      std::size_t live_bytes = 0;
      for (const auto& [next_start, next_bytes] : live) {
        ASSERT_LE(end, next_start);
        end = next_start + next_bytes;
        live_bytes += next_bytes;
      }
      ASSERT_EQ(pool->live_bytes(), live_bytes);
    }
  }

  std::shared_ptr<SmallDevice> device = std::make_shared<SmallDevice>();
  std::shared_ptr<Pool> pool = std::make_shared<Pool>(device);
};

TEST_F(Pools, NeedNoNewMemoryForARepeatedWorkload) {
  churn();
  const int allocations = device->allocations;
  churn();
  EXPECT_EQ(device->allocations, allocations);
  EXPECT_EQ(pool->live_bytes(), 0U);
}

TEST_F(Pools, JoinFreedNeighbours) {
  void* const whole = pool->allocate(30 * mebibyte).get();
  std::vector<std::shared_ptr<void>> thirds(3);
  for (auto& third : thirds) third = pool->allocate(10 * mebibyte);
  for (const int i : {0, 2, 1}) thirds[i].reset();
  EXPECT_EQ(pool->allocate(30 * mebibyte).get(), whole);
  EXPECT_EQ(device->allocations, 1);
}

TEST_F(Pools, FillTheTightestGap) {
  std::vector<std::shared_ptr<void>> blocks;
  for (const std::size_t bytes : {4096, 1, 1024, 1}) blocks.push_back(pool->allocate(bytes));
  void* const tightest = blocks[2].get();
  blocks[0].reset();
  blocks[2].reset();
  EXPECT_EQ(pool->allocate(1000).get(), tightest);
}

TEST_F(Pools, LendATrimmedTailAgain) {
  std::shared_ptr<void> block = pool->allocate(30 * mebibyte);
  char* const start = static_cast<char*>(block.get());
  pool->trim(block, 20 * mebibyte - 5);
  pool->trim(block, 25 * mebibyte);
  EXPECT_EQ(pool->live_bytes(), 20 * mebibyte - 5);
  EXPECT_EQ(pool->allocate(10 * mebibyte).get(), start + 20 * mebibyte);
  pool->trim(block, 0);
  EXPECT_NE(pool->allocate(1).get(), start);
  block.reset();
  EXPECT_EQ(pool->live_bytes(), 0U);
  EXPECT_EQ(pool->allocate(30 * mebibyte).get(), start);
  EXPECT_EQ(device->allocations, 1);
}

TEST_F(Pools, GiveACallersAllocatorItsBlocksBackWhole) {
  std::vector<char> memory(1000);
  std::size_t released = 0;
  pool->set_allocator(
      {[&](std::size_t) { return memory.data(); }, [&](void*, std::size_t bytes) { released = bytes; }});
  pool->trim(pool->allocate(1000), 10);
  EXPECT_EQ(released, 1000U);
  EXPECT_EQ(pool->live_bytes(), 0U);
}

TEST_F(Pools, TrackThePeak) {
  const auto lasting = pool->allocate(100);
  pool->allocate(1000);
  EXPECT_EQ(pool->allocate(0), nullptr);
  EXPECT_EQ(pool->peak_bytes(), 1100U);
  pool->reset_peak();
  EXPECT_EQ(pool->peak_bytes(), 100U);
}

TEST_F(Pools, GiveUpIdleMemoryBeforeFailing) {
  device->room = 100 * mebibyte;
  pool->allocate(60 * mebibyte);
  const auto larger = pool->allocate(99 * mebibyte);
  EXPECT_THAT([&] { pool->allocate(2'000'000); },
              ThrowsMessage<Error>(AllOf(HasSubstr("2000000 bytes"), HasSubstr("103809024 in use"))));
  EXPECT_THROW(pool->allocate(SIZE_MAX), Error);
  EXPECT_NE(pool->allocate(mebibyte), nullptr);
}

TEST_F(Pools, LastAsLongAsTheirBlocks) {
  auto block = pool->allocate(1);
  pool.reset();
  EXPECT_EQ(device->held.size(), 1U);
  block.reset();
  EXPECT_TRUE(device->held.empty());
}

TEST_F(Pools, PassRequestsToTheCallersAllocator) {
  int memory = 0;
  ::testing::MockFunction<void*(std::size_t)> allocate;
  ::testing::MockFunction<void(void*, std::size_t)> release;
  EXPECT_CALL(allocate, Call(3)).WillOnce(::testing::Return(&memory));
  EXPECT_CALL(allocate, Call(5)).WillOnce(::testing::Return(nullptr));
  EXPECT_CALL(release, Call(&memory, 3));
  pool->allocate(1);
  pool->set_allocator({allocate.AsStdFunction(), release.AsStdFunction()});
  EXPECT_TRUE(device->held.empty());

  const auto block = pool->allocate(3);
  EXPECT_EQ(block.get(), &memory);
  EXPECT_THROW(pool->allocate(5), Error);
  EXPECT_THAT([&] { pool->set_allocator({}); }, ThrowsMessage<Error>(HasSubstr("3 bytes are in use")));
}

}  // namespace
}  // namespace cairn
