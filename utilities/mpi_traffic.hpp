// Waits for MPI in such a way that a rank that fails leaves no other waiting.
//
// The failing rank sends a notice, which spreads along a tree, and every wait watches for one. All ranks then complete
// or withdraw what they have begun, so the communicator is idle and usable, and throw the same error.
#pragma once

#include <mpi.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "utilities/communicator.hpp"

namespace cairn {

bool mpi_is_running();
void check_mpi(int result);

// Persistent requests, of which the first are receives.
struct MpiRequests {
  std::vector<MPI_Request> all;
  std::size_t receives = 0;

  MpiRequests() = default;
  MpiRequests(const MpiRequests&) = delete;
  MpiRequests& operator=(const MpiRequests&) = delete;
  ~MpiRequests();

  MPI_Request* add() { return &all.emplace_back(MPI_REQUEST_NULL); }
};

class MpiTraffic {
 public:
  using Work = std::function<void()>;
  // Of numbers of eight bytes.
  struct Reduction {
    int count = 0;
    bool of_reals = false;
    Communicator::Reduction operation = Communicator::Reduction::sum;
  };

  // Collective. MPI has only so many communicators, so contexts on one share their traffic, unless threads could use
  // them at the same time.
  static std::shared_ptr<MpiTraffic> on(MPI_Comm communicator);
  // Collective. Works on duplicates, so the caller's messages never meet ours. One rank alone needs none.
  explicit MpiTraffic(MPI_Comm communicator);
  MpiTraffic(const MpiTraffic&) = delete;
  MpiTraffic& operator=(const MpiTraffic&) = delete;
  ~MpiTraffic();

  // Throws unless this thread may call MPI now.
  MPI_Comm communicator() const;
  int rank() const { return rank_; }
  int size() const { return size_; }
  int rank_on_node() const { return rank_on_node_; }
  // Of the number of reductions completed. A rank can be one reduction ahead of another, but not two.
  int parity() const { return parity_; }

  // Each calls `listen`, unless it is empty, again and again while it waits.
  void exchange(MpiRequests& requests, const Work& meanwhile, const Work& listen = {});
  // No failure can part the ranks between this and a blocking collective that follows at once.
  void reduce(void* values, Reduction reduction, const Work& listen = {});
  // Takes a message that has arrived with `tag`, which may be MPI_ANY_TAG, to the place that `room` gives for it.
  bool receive(int tag, const std::function<void*(int source, int bytes)>& room);

  // As in Communicator.
  std::shared_ptr<void>& attachment() { return attachment_; }
  void collectively(const Work& work);
  void heed_failures();
  void raise_first(const std::optional<Error>& error);

 private:
  void start_reduction(void* values, Reduction reduction);
  void wait(MpiRequests& requests, const Work& listen);
  void heed_notices(MpiRequests& requests);
  void throw_any_verdict() const;

  // Collective. Ends all traffic, and reaches the verdict.
  void settle(const std::optional<Error>& error, MpiRequests& requests);
  void spread_notice();
  void complete_reduction();
  void withdraw(MpiRequests& requests);
  // Collective.
  Error error_of(int culprit, const std::optional<Error>& own) const;

  MPI_Comm data_ = MPI_COMM_NULL, control_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1, rank_on_node_ = 0, parity_ = 0;
  Count unreceived_ = 0;  // messages sent less messages received
  MPI_Request reducing_ = MPI_REQUEST_NULL;
  Reduction reduction_;
  std::shared_ptr<void> attachment_;
  std::optional<Error> verdict_;  // stands until the stack has unwound to collectively()
};

}  // namespace cairn
