#include "tests/support/emulator/scheduler.hpp"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>

#include "utilities/error.hpp"

namespace cairn::emulator {
namespace {

using Fiber = boost::context::fiber;

constexpr std::size_t stack_bytes = 256 << 10;
constexpr std::ptrdiff_t fence_bytes = 64;
constexpr unsigned char fence_byte = 0xa5;

// A null collective is the end of the kernel.
bool same(const Collective* a, const Collective* b) {
  if (!a || !b) return a == b;
  return a->complete == b->complete && a->site.line == b->site.line;
}

std::string describe(const Collective* collective) {
  if (!collective) return "the kernel's end";
  return concatenate(collective->name, " at ", collective->site.file, ':', collective->site.line);
}

}  // namespace

void poison(void* memory, std::size_t bytes) {
  constexpr std::uint16_t word = 0x7ffd;
  std::fill_n(static_cast<std::uint16_t*>(memory), bytes / sizeof(word), word);
  if (bytes % 2 != 0) static_cast<unsigned char*>(memory)[bytes - 1] = word & 0xff;
}

struct Scheduler::Lane {
  Fiber fiber;      // held by the scheduler while the lane rests
  Fiber scheduler;  // held by the lane while it runs
  const Collective* waits_at = nullptr;

  void yield() { scheduler = std::move(scheduler).resume(); }
};

Scheduler::Scheduler(int lanes, Order order) : order_(order), arguments_(lanes), lanes_(lanes) {
  turns_ = sequence(lanes);
}

Scheduler::~Scheduler() = default;

int Scheduler::lanes() const { return static_cast<int>(lanes_.size()); }

std::vector<Index> Scheduler::sequence(Index count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  if (order_ == Order::reverse) std::reverse(indices.begin(), indices.end());
  if (order_ == Order::shuffled) std::shuffle(indices.begin(), indices.end(), random_);
  return indices;
}

// A lane's fiber serves one group after another.
void Scheduler::start(int rank) {
  Lane& lane = lanes_[rank];
  lane.fiber = Fiber(std::allocator_arg, boost::context::fixedsize_stack(stack_bytes),
                     [this, rank, &lane](Fiber&& scheduler) -> Fiber {
                       lane.scheduler = std::move(scheduler);
                       for (;;) {
                         (*body_)(rank);
                         lane.waits_at = nullptr;
                         lane.yield();
                       }
                     });
}

void Scheduler::run_group(const std::function<void(int)>& body) {
  body_ = &body;
  try {
    for (run_lanes(); const Collective* collective = common_collective(); run_lanes()) {
      collective->complete(arguments_.data(), lanes());
    }
  } catch (const Error&) {
    for (Lane& lane : lanes_) lane.fiber = {};  // they stand in the middle of the kernel
    throw;
  }
}

void Scheduler::meet(int rank, const Collective& collective, void* argument) {
  arguments_[rank] = argument;
  lanes_[rank].waits_at = &collective;
  lanes_[rank].yield();
}

void Scheduler::run_lanes() {
  if (order_ == Order::shuffled) std::shuffle(turns_.begin(), turns_.end(), random_);
  for (const Index rank : turns_) {
    Fiber& fiber = lanes_[rank].fiber;
    if (!fiber) start(rank);
    fiber = std::move(fiber).resume();
  }
}

const Collective* Scheduler::common_collective() const {
  const Collective* first = lanes_.front().waits_at;
  for (int rank = 1; rank < lanes(); ++rank) {
    if (same(first, lanes_[rank].waits_at)) continue;
    throw Error(Status::internal_error, "the lanes diverge: lane 0 reached ", describe(first), ", but lane ", rank,
                " reached ", describe(lanes_[rank].waits_at));
  }
  return first;
}

Scratch::Scratch(std::size_t bytes) : memory_(bytes + 2 * fence_bytes, fence_byte) {}

unsigned char* Scratch::fresh() {
  poison(memory_.data() + fence_bytes, memory_.size() - 2 * fence_bytes);
  return memory_.data() + fence_bytes;
}

void Scratch::check_fences() const {
  const auto intact = [](const auto& fence) {
    return std::count(fence, fence + fence_bytes, fence_byte) == fence_bytes;
  };
  if (intact(memory_.begin()) && intact(memory_.rbegin())) return;
  throw Error(Status::internal_error, "a kernel wrote outside its ", memory_.size() - 2 * fence_bytes,
              " bytes of scratch");
}

}  // namespace cairn::emulator
