// Carries numbers along one route again and again, by persistent requests or in stream order, while other work goes on.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "parcsr/exchange/route.hpp"

namespace cairn {

class Channel {
 public:
  static constexpr std::size_t most_item_bytes = 8;

  Channel(Context& context, Route route);

  // A kernel packs the items here.
  void* outbox(const Context& context) const {
    return (context.stream_transport() != nullptr ? device_outbox_ : outbox_).get();
  }
  // Collective. `meanwhile` queues work that neither communicates nor needs what arrives.
  void send(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& meanwhile);
  // Collective, and by MPI. The items that are packed now leave after `work`, which may communicate.
  void send_after(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& work);

 private:
  void exchange(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& meanwhile);

  Route route_;
  std::shared_ptr<void> outbox_, inbox_, device_outbox_;
  std::map<std::size_t, std::unique_ptr<Messages>> messages_;  // by the bytes of an item
};

}  // namespace cairn
