// Tells standard error what the command is doing, once a second, so that quick work prints nothing.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace cli {

class Progress {
 public:
  explicit Progress(bool shown);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void report(std::string activity);
  // Makes way for other output, and stays silent until the next report.
  void clear();

 private:
  void tick(int seconds);

  const bool terminal_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::string activity_, printed_;
  bool finished_ = false;
  std::thread ticker_;
};

bool standard_error_is_terminal();

}  // namespace cli
