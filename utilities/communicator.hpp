// The ranks of a context. This class is one process alone; MpiCommunicator overrides it. Buffers are host memory.
#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <vector>

#include "utilities/error.hpp"

namespace cairn {

// A run of items in a buffer, bound for a rank or coming from it.
struct Segment {
  int rank;
  Count first;
  Count count;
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

  virtual void all_reduce(double* /*values*/, int /*count*/, Reduction /*reduction*/) const {}
  virtual void all_reduce(Count* /*values*/, int /*count*/, Reduction /*reduction*/) const {}
  virtual std::vector<Count> all_gather(Count value) const { return {value}; }

  // Tells each rank in `sends` its count, and returns what others will send here, packed in rank order.
  virtual std::vector<Segment> announce(const std::vector<Segment>& /*sends*/) const { return {}; }
  // No segment names the calling rank.
  virtual void exchange(const void* /*outgoing*/, const std::vector<Segment>& /*sends*/, void* /*incoming*/,
                        const std::vector<Segment>& /*receives*/, std::size_t /*item_bytes*/) const {}

  // Throws, on every rank, the error of the lowest rank that has one.
  virtual void raise_first(const std::optional<Error>& error) const {
    if (error) throw Error(*error);
  }

  // Runs `work`, which must not communicate, so that its failure on one rank is thrown on all.
  template <class Work>
  void together(const Work& work) const {
    std::optional<Error> failure;
    try {
      work();
    } catch (const Error& error) {
      failure = error;
    } catch (const std::bad_alloc&) {
      failure = Error(Status::out_of_memory, "out of host memory");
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
  bool any(bool condition) const { return max(static_cast<Count>(condition)) != 0; }
};

}  // namespace cairn
