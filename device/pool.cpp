// A request goes to the oldest slab that has room, and there to the gap that fits best. Younger slabs never change
// that choice, so a repeated workload gets the same addresses as before and needs no new memory from the back end.
#include "device/pool.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "utilities/error.hpp"

namespace cairn {
namespace {

constexpr std::size_t alignment = 256;
// The pool doubles in steps within these bounds; a larger request gets a slab of its own size.
constexpr std::size_t least_step = std::size_t{4} << 20, greatest_step = std::size_t{256} << 20;

std::size_t aligned(std::size_t bytes) { return (bytes + alignment - 1) / alignment * alignment; }

}  // namespace

class Pool::Slab {
 public:
  Slab(Runtime& runtime, void* memory, std::size_t bytes) : runtime_(runtime), memory_(memory), bytes_(bytes) {
    add_gap(static_cast<char*>(memory), bytes);
  }
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab() { runtime_.release(memory_); }

  std::size_t bytes() const { return bytes_; }
  std::size_t largest_gap() const { return by_size_.empty() ? 0 : by_size_.rbegin()->first; }
  bool idle() const { return largest_gap() == bytes_; }

  void* take(std::size_t bytes) {
    const auto [gap_bytes, start] = *by_size_.lower_bound({bytes, nullptr});
    remove_gap(by_address_.find(start));
    if (gap_bytes > bytes) add_gap(start + bytes, gap_bytes - bytes);
    return start;
  }

  void give_back(void* block, std::size_t bytes) {
    char* start = static_cast<char*>(block);
    char* end = start + bytes;
    auto next = by_address_.lower_bound(start);
    if (next != by_address_.end() && next->first == end) {
      end += next->second;
      next = remove_gap(next);
    }
    if (next != by_address_.begin()) {
      const auto previous = std::prev(next);
      if (previous->first + previous->second == start) {
        start = previous->first;
        remove_gap(previous);
      }
    }
    add_gap(start, end - start);
  }

 private:
  using Gaps = std::map<char*, std::size_t>;

  void add_gap(char* start, std::size_t bytes) {
    by_address_.emplace(start, bytes);
    by_size_.emplace(bytes, start);
  }
  Gaps::iterator remove_gap(Gaps::iterator gap) {
    by_size_.erase({gap->second, gap->first});
    return by_address_.erase(gap);
  }

  Runtime& runtime_;
  void* memory_;
  std::size_t bytes_;
  Gaps by_address_;
  std::set<std::pair<std::size_t, char*>> by_size_;
};

struct Pool::Loan {
  std::shared_ptr<Pool> pool;
  Block block;

  void operator()(void* /*pointer*/) const { pool->release(block); }
};

Pool::Pool(std::shared_ptr<Runtime> runtime) : runtime_(std::move(runtime)) {}

Pool::~Pool() = default;

void Pool::require_room(std::size_t bytes) const {
  if (limit_bytes_ > 0 && (bytes > limit_bytes_ || live_bytes_ > limit_bytes_ - bytes)) {
    throw Error(Status::out_of_memory, "out of memory on ", runtime_->device_name(), ": ", bytes,
                " bytes were asked for, with ", live_bytes_, " in use, but memory_limit allows ", limit_bytes_);
  }
}

std::shared_ptr<void> Pool::allocate(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  require_room(bytes);
  const Block block = allocator_.allocate ? Block{allocator_.allocate(bytes), bytes, nullptr} : carve(bytes);
  if (!block.pointer) {
    throw Error(Status::out_of_memory, "out of memory on ", runtime_->device_name(), ": ", bytes,
                " bytes were asked for, with ", live_bytes_, " in use");
  }
  live_bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, live_bytes_);
  return {block.pointer, Loan{shared_from_this(), block}};
}

void Pool::trim(const std::shared_ptr<void>& block, std::size_t bytes) {
  Loan* const loan = std::get_deleter<Loan>(block);
  if (loan != nullptr && loan->block.slab != nullptr)
    shorten(loan->block, std::clamp<std::size_t>(bytes, 1, loan->block.bytes));
}

void Pool::shorten(Block& block, std::size_t bytes) {
  const std::size_t kept = aligned(bytes), spare = aligned(block.bytes) - kept;
  if (spare > 0) block.slab->give_back(static_cast<char*>(block.pointer) + kept, spare);
  live_bytes_ -= block.bytes - bytes;
  block.bytes = bytes;
}

std::size_t Pool::reserved_bytes() const {
  std::size_t sum = allocator_.allocate ? live_bytes_ : 0;
  for (const auto& slab : slabs_) sum += slab->bytes();
  return sum;
}

void Pool::set_allocator(Allocator allocator) {
  if (live_bytes_ > 0) {
    throw Error(Status::invalid_input, "the allocator cannot change while ", live_bytes_,
                " bytes are in use; destroy the context's matrices, vectors and solvers first");
  }
  release_idle_slabs();
  allocator_ = std::move(allocator);
}

Pool::Block Pool::carve(std::size_t bytes) {
  if (bytes > PTRDIFF_MAX) return {};
  const std::size_t span = aligned(bytes);
  const auto roomy =
      std::find_if(slabs_.begin(), slabs_.end(), [&](const auto& slab) { return slab->largest_gap() >= span; });
  Slab* slab = roomy != slabs_.end() ? roomy->get() : add_slab(span);
  return {slab ? slab->take(span) : nullptr, bytes, slab};
}

Pool::Slab* Pool::add_slab(std::size_t least_bytes) {
  std::size_t bytes = std::max(least_bytes, std::clamp(reserved_bytes(), least_step, greatest_step));
  if (limit_bytes_ > 0 && reserved_bytes() + bytes > limit_bytes_) {  // near the limit, nothing is held in reserve
    release_idle_slabs();
    bytes = least_bytes;
  }
  void* memory = runtime_->allocate(bytes);
  if (!memory) {
    release_idle_slabs();
    bytes = least_bytes;
    memory = runtime_->allocate(bytes);
  }
  return memory ? slabs_.emplace_back(std::make_unique<Slab>(*runtime_, memory, bytes)).get() : nullptr;
}

void Pool::release_idle_slabs() {
  slabs_.erase(std::remove_if(slabs_.begin(), slabs_.end(), [](const auto& slab) { return slab->idle(); }),
               slabs_.end());
}

void Pool::release(const Block& block) {
  live_bytes_ -= block.bytes;
  if (block.slab) {
    block.slab->give_back(block.pointer, aligned(block.bytes));
  } else {
    allocator_.release(block.pointer, block.bytes);
  }
}

}  // namespace cairn
