// A stretch of work whose halos and sums go by the stream's transport, and not by MPI.
//
// A queued message cannot be called back, and a rank that is blocked in the driver hears no notice of a failure. So the
// ranks meet before such a stretch, and its work allocates nothing. Should a rank fail all the same, the waits of the
// others hear of it, and each gives up the transport. The next call of connect() makes another.
#pragma once

#include <functional>

#include "device/context.hpp"

namespace cairn {

class StreamOrder {
 public:
  // Collective. Whether the ranks have such a transport, which they make if they can and may. Throws if one is
  // demanded and cannot be had. It serves as their meeting.
  static bool connect(Context& context);
  // Whether the latest call of connect() for these ranks found one.
  static bool is_connected(const Context& context);

  // It does nothing unless it is `wanted`, which needs a connection.
  StreamOrder(Context& context, bool wanted);
  // Collective. The same, once all ranks have come this far.
  static StreamOrder after_meeting(Context& context, bool wanted);
  StreamOrder(const StreamOrder&) = delete;
  StreamOrder& operator=(const StreamOrder&) = delete;
  // The stream must have been waited for, unless an exception is on its way.
  ~StreamOrder();

  // Collective. As Runtime::record(), but it gives `work` itself unless every rank can replay it.
  std::function<void()> record(const std::function<void()>& work) const;

 private:
  Context& context_;
  bool holds_;
  int exceptions_;
};

}  // namespace cairn
