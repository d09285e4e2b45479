#include "tests/support/emulator/runtime.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <utility>
#include <vector>

namespace cairn::emulator {

class EmulatorRuntime::Point final : public Event {
 public:
  explicit Point(EmulatorRuntime& runtime) : runtime_(runtime), point_(runtime.progress().next_point()) {
    runtime.jobs_.push_back({point_, [time = time_] { *time = Clock::now(); }});
  }

  void wait() const override { runtime_.wait_for(point_); }
  double milliseconds_since(const Event& earlier) const override {
    wait();
    return std::chrono::duration<double, std::milli>(*time_ - *static_cast<const Point&>(earlier).time_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  EmulatorRuntime& runtime_;
  Count point_;
  std::shared_ptr<Clock::time_point> time_ = std::make_shared<Clock::time_point>();
};

void EmulatorRuntime::queue(std::function<void()> work) { jobs_.push_back({progress().next_point(), std::move(work)}); }

void EmulatorRuntime::wait_for(Count point) {
  while (!jobs_.empty() && jobs_.front().point <= point) {
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    job.work();
  }
  progress().note_wait(point);
}

std::unique_ptr<Event> EmulatorRuntime::mark() { return std::make_unique<Point>(*this); }

void EmulatorRuntime::release(void* pointer) noexcept {
  if (jobs_.empty()) return HostRuntime::release(pointer);
  queue([kept = std::shared_ptr<void>(pointer, std::free)] {});
}

std::shared_ptr<void> EmulatorRuntime::pin(std::size_t bytes) {
  return pinned_.take(bytes, [this](std::size_t size) { return HostRuntime::pin(size); });
}

void EmulatorRuntime::copy(void* to, const void* from, std::size_t bytes) {
  queue([=] { HostRuntime::copy(to, from, bytes); });
}

void EmulatorRuntime::fill_bytes(void* to, int byte, std::size_t bytes) {
  queue([=] { HostRuntime::fill_bytes(to, byte, bytes); });
}

void EmulatorRuntime::upload(void* to, const void* host, std::size_t bytes) {
  const auto* const first = static_cast<const char*>(host);
  queue([to, staged = std::vector<char>(first, first + bytes)] {
    std::copy(staged.begin(), staged.end(), static_cast<char*>(to));
  });
}

void EmulatorRuntime::exclusive_scan(Context& context, Index* numbers, Index count) {
  queue([=, &context] { HostRuntime::exclusive_scan(context, numbers, count); });
}

void EmulatorRuntime::sort(Context& /*context*/, std::uint64_t* keys, Index* values, Index count, int bits) {
  queue([=] {
    const std::uint64_t mask = bits < 64 ? (std::uint64_t{1} << bits) - 1 : ~std::uint64_t{0};
    std::vector<std::pair<std::uint64_t, Index>> pairs(count);
    for (Index k = 0; k < count; ++k) pairs[k] = {keys[k], values != nullptr ? values[k] : 0};
    std::stable_sort(pairs.begin(), pairs.end(),
                     [&](const auto& a, const auto& b) { return (a.first & mask) < (b.first & mask); });
    for (Index k = 0; k < count; ++k) {
      keys[k] = pairs[k].first;
      if (values != nullptr) values[k] = pairs[k].second;
    }
  });
}

}  // namespace cairn::emulator
