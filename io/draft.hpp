// A file, or a folder of files, that is removed unless it is kept: by the destructor, or when a signal ends the
// program. The handler is in place only while there are drafts, and only for signals that the program leaves at their
// default.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <filesystem>
#include <mutex>

namespace cairn {

class Draft {
 public:
  // Make it before the file, so that no signal can come between them.
  explicit Draft(const std::filesystem::path& path) : path_(std::filesystem::absolute(path)) {
    const std::lock_guard lock(mutex_);
    const auto free = std::find_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return slot.process == 0; });
    if (free == slots_.end() || path_.native().size() >= PATH_MAX) return;
    slot_ = &*free;
    slot_->path[path_.native().copy(slot_->path.data(), PATH_MAX)] = '\0';
    slot_->process = getpid();
    replace_handlers(SIG_DFL, remove_all_and_end);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    remove(path_.c_str());
    const std::lock_guard lock(mutex_);
    if (slot_ != nullptr) slot_->process = 0;
    if (std::all_of(slots_.begin(), slots_.end(), [](const Slot& slot) { return slot.process == 0; })) {
      replace_handlers(remove_all_and_end, SIG_DFL);
    }
  }

  // To keep the draft, rename it.
  const std::filesystem::path& path() const { return path_; }

 private:
  struct Slot {
    std::atomic<pid_t> process;  // 0 if it is free; a forked child leaves its parent's drafts alone
    std::array<char, PATH_MAX> path;
  };

  static void replace_handlers(void (*former)(int), void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ}) {
      struct sigaction action = {};
      if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != former) continue;
      action.sa_handler = handler;
      sigaction(number, &action, nullptr);
    }
  }

  // With system calls alone, which a handler may make.
  static void remove(const char* path) {
    if (unlink(path) == 0) return;
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    alignas(dirent64) std::array<char, 4096> listing;
    for (ssize_t bytes = 0; (bytes = syscall(SYS_getdents64, folder, listing.data(), listing.size())) > 0;) {
      for (ssize_t place = 0; place < bytes;) {
        const auto* entry = reinterpret_cast<const dirent64*>(listing.data() + place);
        unlinkat(folder, entry->d_name, 0);
        place += entry->d_reclen;
      }
    }
    close(folder);
    rmdir(path);
  }

  static void remove_all_and_end(int number) {
    for (const Slot& slot : slots_) {
      if (slot.process == getpid()) remove(slot.path.data());
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
  }

  static inline std::mutex mutex_;
  static inline std::array<Slot, 16> slots_{};  // further drafts at one time outlast a signal

  std::filesystem::path path_;
  Slot* slot_ = nullptr;
};

}  // namespace cairn
