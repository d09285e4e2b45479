// Carries exchanges and sums between ranks in the order of a GPU's stream, so that the host waits for none of them.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "device/runtime.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

// Between arrays in the back end's memory.
struct Exchange {
  const void* from;
  const std::vector<Segment>& sends;
  void* to;
  const std::vector<Segment>& receives;
  std::size_t item_bytes;
};

// It serves any runtime on the device for which it was made. Every call is collective.
class StreamTransport {
 public:
  // Gives up whatever is under way, without waiting for other ranks.
  virtual ~StreamTransport() = default;

  // `meanwhile`, unless it is empty, queues work that runs while the messages travel.
  virtual void exchange(Runtime& runtime, const Exchange& exchange, const std::function<void()>& meanwhile) = 0;
  virtual void sum(Runtime& runtime, double* parts, int count) = 0;
  // As Runtime::record(), for work that calls the two above. Empty if this rank could not make the graph.
  virtual std::function<void()> record(Runtime& runtime, const std::function<void()>& work) = 0;
};

}  // namespace cairn
