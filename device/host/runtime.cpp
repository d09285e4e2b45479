#include "device/host/runtime.hpp"

#include <omp.h>
#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "device/array.hpp"
#include "device/host/threads.hpp"

namespace cairn {
namespace {

// An array cut into consecutive runs, one for each thread that is worth waking.
class Chunks {
 public:
  Chunks(std::size_t items, std::size_t item_bytes, int threads)
      : items_(items),
        count_(static_cast<int>(std::clamp<std::size_t>(items * item_bytes / least_bytes, 1, threads))) {}

  int count() const { return count_; }

  // Calls work(chunk, first, last) for each run.
  template <class Work>
  void each(const Work& work) const {
    if (count_ == 1) return work(0, std::size_t{0}, items_);
#pragma omp parallel for schedule(static)
    for (int chunk = 0; chunk < count_; ++chunk) work(chunk, items_ * chunk / count_, items_ * (chunk + 1) / count_);
  }

 private:
  static constexpr std::size_t least_bytes = 128 << 10;

  std::size_t items_;
  int count_;
};

struct Pairs {
  std::uint64_t* keys;
  Index* values;
};

constexpr int digit_bits = 8;

// One stable counting sort by `width` bits from `shift`. Returns false, and moves nothing, if all digits are the same.
bool sort_by_digit(const Chunks& chunks, Index count, int shift, int width, Pairs from, Pairs to) {
  using Histogram = std::array<Index, 1 << digit_bits>;
  const auto digit_of = [shift, mask = (1U << width) - 1](std::uint64_t key) { return key >> shift & mask; };
  std::vector<Histogram> places(chunks.count());
  chunks.each([&](int chunk, std::size_t first, std::size_t last) {
    Histogram counts{};
    for (std::size_t i = first; i < last; ++i) ++counts[digit_of(from.keys[i])];
    places[chunk] = counts;
  });
  Index place = 0;
  for (int digit = 0; digit < 1 << width; ++digit) {
    const Index digit_start = place;
    for (Histogram& counts : places) place += std::exchange(counts[digit], place);
    if (place - digit_start == count) return false;
  }
  chunks.each([&](int chunk, std::size_t first, std::size_t last) {
    Histogram next = places[chunk];
    for (std::size_t i = first; i < last; ++i) {
      const Index target = next[digit_of(from.keys[i])]++;
      to.keys[target] = from.keys[i];
      if (from.values) to.values[target] = from.values[i];
    }
  });
  return true;
}

class Moment : public Event {
 public:
  explicit Moment(StreamProgress& progress) : progress_(progress), point_(progress.next_point()) {}

  void wait() const override { progress_.note_wait(point_); }
  double milliseconds_since(const Event& earlier) const override {
    return std::chrono::duration<double, std::milli>(time_ - static_cast<const Moment&>(earlier).time_).count();
  }

 private:
  StreamProgress& progress_;
  Count point_;
  std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
};

constexpr std::size_t core_cache_bytes = 256 << 10;

}  // namespace

HostRuntime::HostRuntime() : HostRuntime({1, host::fair_threads(), core_cache_bytes}, host::fair_threads()) {}

int HostRuntime::activate() {
  const int former = omp_get_max_threads();
  omp_set_num_threads(host::fair_threads());
  return former;
}

void HostRuntime::restore(int former_threads) noexcept { omp_set_num_threads(former_threads); }

std::string HostRuntime::device_name() const {
  return concatenate("CPU (", threads_, threads_ == 1 ? " thread)" : " threads)");
}

void HostRuntime::set_stream(void* stream) {
  if (stream) throw Error(Status::invalid_input, "the host back end has no streams");
}

void* HostRuntime::allocate(std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  const bool large = bytes >= huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? huge_page : 256, bytes) != 0) return nullptr;
  if (large) madvise(memory, bytes, MADV_HUGEPAGE);  // fewer page faults, and fewer TLB misses in gathers
  return memory;
}

void HostRuntime::release(void* pointer) noexcept { std::free(pointer); }

std::shared_ptr<void> HostRuntime::pin(std::size_t bytes) {
  return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
}

void HostRuntime::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0 || to == from) return;
  Chunks(bytes, 1, threads_).each([&](int /*chunk*/, std::size_t first, std::size_t last) {
    std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, last - first);
  });
}

void HostRuntime::fill_bytes(void* to, int byte, std::size_t bytes) {
  if (bytes == 0) return;
  Chunks(bytes, 1, threads_).each([&](int /*chunk*/, std::size_t first, std::size_t last) {
    std::memset(static_cast<char*>(to) + first, byte, last - first);
  });
}

void HostRuntime::exclusive_scan(Context& /*context*/, Index* numbers, Index count) {
  // Unsigned, because the last number may be undefined, and overflow a sum that is never stored.
  auto* terms = reinterpret_cast<unsigned*>(numbers);
  const Chunks chunks(count, sizeof(Index), threads_);
  std::vector<unsigned> before(chunks.count());
  chunks.each([&](int chunk, std::size_t first, std::size_t last) {
    if (chunk + 1 < chunks.count()) before[chunk + 1] = std::accumulate(terms + first, terms + last, 0U);
  });
  std::partial_sum(before.begin(), before.end(), before.begin());
  chunks.each([&](int chunk, std::size_t first, std::size_t last) {
    unsigned sum = before[chunk];
    for (std::size_t i = first; i < last; ++i) {
      const unsigned term = std::exchange(terms[i], sum);
      sum += term;
    }
  });
}

void HostRuntime::sort(Context& context, std::uint64_t* keys, Index* values, Index count, int bits) {
  if (count < 2) return;
  const Array<std::uint64_t> spare_keys(context, count);
  const Array<Index> spare_values(context, values ? count : 0);
  const Chunks chunks(count, sizeof(std::uint64_t), threads_);
  Pairs current{keys, values}, spare{spare_keys, spare_values};
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const int width = std::min(digit_bits, bits - shift);
    if (sort_by_digit(chunks, count, shift, width, current, spare)) std::swap(current, spare);
  }
  copy(keys, current.keys, spare_keys.bytes());
  copy(values, current.values, spare_values.bytes());
}

std::unique_ptr<Event> HostRuntime::mark() { return std::make_unique<Moment>(progress()); }

VendorSparse& HostRuntime::vendor_sparse() {
  throw Error(Status::invalid_input, "provider=vendor needs cuSPARSE or rocSPARSE, and so the cuda or hip back end");
}

}  // namespace cairn
