// A fixed pattern of messages between arrays in the back end's memory.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "device/array.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

// Whether messages leave from the back end's memory, with no copy to the host's.
inline bool sends_in_place(const Context& context) {
  return context.backend() == Backend::host || context.ranks().uses_device_buffers();
}

// Memory that both kernels and MPI can use. MPI may touch it once the work queued before this call is done.
template <class T>
std::shared_ptr<T> message_box(Context& context, Count items) {
  const std::size_t bytes = items * sizeof(T);
  return std::static_pointer_cast<T>(sends_in_place(context) ? context.pool().allocate(bytes)
                                                             : context.runtime().pin(bytes));
}

class Route {
 public:
  Route() = default;
  Route(std::vector<Segment> sends, std::vector<Segment> receives)
      : sends_(std::move(sends)), receives_(std::move(receives)) {}
  // Collective. The segments lie back to back in rank order; the receivers learn of them here.
  Route(const Communicator& ranks, const std::vector<Segment>& sends) : Route(sends, ranks.announce(sends)) {}

  Index outgoing() const { return total(sends_); }
  Index incoming() const { return total(receives_); }
  const std::vector<Segment>& sends() const { return sends_; }
  const std::vector<Segment>& receives() const { return receives_; }

  Route reversed() const { return {receives_, sends_}; }
  // For items of `width` numbers.
  Route widened(int width) const;
  // The route for the entries of rows that travel along this one, given the rows' offsets at both ends.
  Route for_entries(const std::vector<Index>& outgoing_offsets, const std::vector<Index>& incoming_offsets) const;

  // Collective.
  template <class T>
  void send(Context& context, const T* from, T* to) const {
    send_bytes(context, from, to, sizeof(T));
  }
  template <class T>
  Array<T> send(Context& context, const Array<T>& from) const {
    Array<T> to(context, incoming());
    send(context, from.data(), to.data());
    return to;
  }

 private:
  static Index total(const std::vector<Segment>& segments) {
    return segments.empty() ? 0 : static_cast<Index>(segments.back().first + segments.back().count);
  }
  void send_bytes(Context& context, const void* from, void* to, std::size_t item_bytes) const;

  std::vector<Segment> sends_, receives_;
};

}  // namespace cairn
