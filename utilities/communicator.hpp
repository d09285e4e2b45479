// The ranks of a context. This class is one process alone; MpiCommunicator overrides it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "utilities/current_error.hpp"
#include "utilities/transport.hpp"

namespace cairn {

// A run of items in a buffer, bound for a rank or coming from it.
struct Segment {
  int rank;
  Count first;
  Count count;
};

// Numbers that have come unasked, packed in the order of their senders.
struct Delivery {
  std::vector<Segment> segments;
  std::vector<Count> numbers;
};

// Messages between fixed buffers, which can be sent again and again.
class Messages {
 public:
  virtual ~Messages() = default;
  // Runs `meanwhile`, which must not communicate, while they travel.
  virtual void exchange(const std::function<void()>& meanwhile) = 0;
};

class Communicator {
 public:
  enum class Reduction { sum, max };

  virtual ~Communicator() = default;

  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  // The rank among those that share this machine.
  virtual int rank_on_node() const { return 0; }
  bool alone() const { return size() == 1; }
  // Whether a number for each rank is little to send and to keep.
  virtual bool are_few() const { return size() <= 1024; }

  // Whether the MPI library says that it takes buffers in the memory of "cuda" or "hip".
  virtual bool offers_device_buffers(std::string_view /*backend*/) const { return false; }
  // Whether messages are to leave from a GPU's memory, and not through the host's.
  bool uses_device_buffers() const { return uses_device_buffers_; }
  void use_device_buffers(bool use) { uses_device_buffers_ = use; }
  Transport transport() const { return transport_; }
  void choose_transport(Transport transport) { transport_ = transport; }
  // A place for what the contexts on these ranks share.
  virtual std::shared_ptr<void>& attachment() const { return attachment_; }

  virtual void all_reduce(double* /*values*/, int /*count*/, Reduction /*reduction*/) const {}
  virtual void all_reduce(Count* /*values*/, int /*count*/, Reduction /*reduction*/) const {}
  // Replaces the values by their sums, and returns the sum of the first one over the lower ranks.
  virtual Count scan(Count* /*values*/, int /*count*/) const { return 0; }

  // Sends runs of numbers to ranks that do not expect them.
  virtual Delivery deliver(const Count* /*numbers*/, const std::vector<Segment>& /*sends*/) const { return {}; }
  // Tells each rank in `sends` its count, and returns what others will send here, packed in rank order.
  std::vector<Segment> announce(const std::vector<Segment>& sends) const {
    std::vector<Count> counts;
    std::vector<Segment> one_each;
    for (const Segment& send : sends) {
      one_each.push_back({send.rank, static_cast<Count>(counts.size()), 1});
      counts.push_back(send.count);
    }
    Delivery told = deliver(counts.data(), one_each);
    Count first = 0;
    for (Segment& receive : told.segments) {
      receive = {receive.rank, first, told.numbers[receive.first]};
      first += receive.count;
    }
    return told.segments;
  }
  // No segment names the calling rank, so a process alone has no messages, and gets null.
  virtual std::unique_ptr<Messages> prepare(const void* /*outgoing*/, const std::vector<Segment>& /*sends*/,
                                            void* /*incoming*/, const std::vector<Segment>& /*receives*/,
                                            std::size_t /*item_bytes*/) const {
    return nullptr;
  }
  void exchange(const void* outgoing, const std::vector<Segment>& sends, void* incoming,
                const std::vector<Segment>& receives, std::size_t item_bytes) const {
    if (!sends.empty() || !receives.empty()) prepare(outgoing, sends, incoming, receives, item_bytes)->exchange([] {});
  }

  // Runs `work`, which may communicate, so that a failure on one rank is thrown on all. The others leave their work at
  // a call that waits, and all have then completed the same reductions. So a change that follows a reduction, with
  // nothing between them that can fail, is made on all ranks or on none.
  virtual void collectively(const std::function<void()>& work) const { work(); }

  // For a wait within collectively() that is not for a message: throws if another rank has failed.
  virtual void heed_failures() const {}

  // Throws, on every rank, the error of the lowest rank that has one.
  virtual void raise_first(const std::optional<Error>& error) const {
    if (error) throw Error(*error);
  }

  // Runs `work`, which must not communicate, and goes on only if it succeeds on all ranks.
  template <class Work>
  void together(const Work& work) const {
    std::optional<Error> failure;
    try {
      work();
    } catch (...) {
      failure = current_error();
    }
    raise_first(failure);
  }

  template <class Number>
  Number sum(Number value) const {
    all_reduce(&value, 1, Reduction::sum);
    return value;
  }
  template <class Number>
  Number max(Number value) const {
    all_reduce(&value, 1, Reduction::max);
    return value;
  }
  Count sum_before(Count value) const { return scan(&value, 1); }
  bool any(bool condition) const { return max(static_cast<Count>(condition)) != 0; }
  // Returns once all ranks have come this far.
  void meet() const { any(false); }

 private:
  bool uses_device_buffers_ = false;
  Transport transport_ = Transport::automatic;
  mutable std::shared_ptr<void> attachment_;
};

}  // namespace cairn
