#include "plugins/run/report.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace cairn::takeover {
namespace {

// MPI has ended by the time of the report, or was never started, so the launcher is asked.
bool is_first_rank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID", "SLURM_PROCID"}) {
    if (const char* rank = std::getenv(name)) return std::atoi(rank) == 0;
  }
  return true;
}

// The front is also loaded into whatever the program starts, which may be the real work: a script's solver, or
// mpirun's ranks. The outermost process says that it saw no call only if none of those has reported. They tell it
// through a local socket that has no file.
class Family {
 public:
  Family() {
    setenv(variable, std::to_string(getpid()).c_str(), 0);
    const std::string outermost = std::getenv(variable);
    address_.sun_family = AF_UNIX;
    std::snprintf(address_.sun_path + 1, sizeof(address_.sun_path) - 1, "cairn-run-%s", outermost.c_str());
    if (outermost != std::to_string(getpid())) return;
    is_outermost_ = true;
    inbox_ = open_socket();
    static_cast<void>(bind(inbox_, address(), sizeof(address_)));
  }

  bool is_outermost() const { return is_outermost_; }
  bool another_has_reported() const {
    char word = 0;
    return recv(inbox_, &word, 1, MSG_DONTWAIT | MSG_PEEK) == 1;
  }
  void tell_outermost() const {
    const int outbox = open_socket();
    sendto(outbox, "!", 1, MSG_DONTWAIT | MSG_NOSIGNAL, address(), sizeof(address_));
    close(outbox);
  }

 private:
  static constexpr const char* variable = "CAIRN_RUN_OUTERMOST";

  static int open_socket() { return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0); }
  const sockaddr* address() const { return reinterpret_cast<const sockaddr*>(&address_); }

  sockaddr_un address_{};
  bool is_outermost_ = false;
  int inbox_ = -1;
};

class Report {
 public:
  ~Report() {
    if (getpid() != process_) return;  // a forked child
    if (setups_ > 0) family_.tell_outermost();
    if (!is_first_rank() || (setups_ == 0 && (!family_.is_outermost() || family_.another_has_reported()))) return;
    if (setups_ == 0) {
      reasons_ = {
          "the program made no call that could be seen; a static hypre, or one linked with -Bsymbolic, hides them"};
    }
    std::string line =
        "cairn: took over " + std::to_string(taken_) + " of " + std::to_string(setups_) + " BoomerAMG setups";
    for (const std::string& reason : reasons_) line += (&reason == reasons_.data() ? ": " : "; ") + reason;
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", line.c_str());
  }

  void note(int setups, int taken, const std::string& reason) {
    const std::lock_guard lock(mutex_);
    setups_ += setups;
    taken_ += taken;
    const bool is_new = !reason.empty() && std::find(reasons_.begin(), reasons_.end(), reason) == reasons_.end();
    if (is_new && reasons_.size() < most_reasons) reasons_.push_back(reason);
  }

 private:
  static constexpr std::size_t most_reasons = 3;

  std::mutex mutex_;
  pid_t process_ = getpid();
  Family family_;
  long setups_ = 0, taken_ = 0;
  std::vector<std::string> reasons_;
};

Report report;

}  // namespace

void note_setup(const std::string& reason) { report.note(1, reason.empty() ? 1 : 0, reason); }
void note_given_back(const std::string& reason) { report.note(0, -1, reason); }

}  // namespace cairn::takeover
