#include "cli/progress.hpp"

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <utility>

namespace cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

}  // namespace

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

Progress::Progress(bool shown) : terminal_(standard_error_is_terminal()) {
  if (!shown) return;
  ticker_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    for (int seconds = 1; !wake_.wait_for(lock, std::chrono::seconds(1), [&] { return finished_; }); ++seconds) {
      tick(seconds);
    }
  });
}

Progress::~Progress() {
  clear();
  {
    const std::lock_guard lock(mutex_);
    finished_ = true;
  }
  wake_.notify_one();
  if (ticker_.joinable()) ticker_.join();
}

void Progress::report(std::string activity) {
  const std::lock_guard lock(mutex_);
  activity_ = std::move(activity);
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  if (terminal_ && !printed_.empty()) std::cerr << erase_line;
  activity_.clear();
  printed_.clear();
}

// A terminal gets one line that changes, and a log a line for each change.
void Progress::tick(int seconds) {
  if (activity_.empty() || (!terminal_ && activity_ == printed_)) return;
  const std::string line = "[" + std::to_string(seconds) + " s] " + activity_;
  std::cerr << (terminal_ ? erase_line + line : line + "\n");
  printed_ = activity_;
}

}  // namespace cli
