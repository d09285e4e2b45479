#include "parcsr/exchange/channel.hpp"

#include "device/stream_transport.hpp"

namespace cairn {

Channel::Channel(Context& context, Route route)
    : route_(std::move(route)),
      outbox_(message_box<std::byte>(context, route_.outgoing() * Count{most_item_bytes})),
      inbox_(message_box<std::byte>(context, route_.incoming() * Count{most_item_bytes})),
      device_outbox_(sends_in_place(context) ? outbox_ : context.pool().allocate(route_.outgoing() * most_item_bytes)) {
}

void Channel::send(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& meanwhile) {
  if (StreamTransport* transport = context.stream_transport()) {
    return transport->exchange(context.runtime(),
                               {device_outbox_.get(), route_.sends(), to, route_.receives(), item_bytes}, meanwhile);
  }
  if (context.backend() != Backend::host) return send_after(context, to, item_bytes, meanwhile);
  context.runtime().synchronize();
  exchange(context, to, item_bytes, meanwhile);
}

void Channel::send_after(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& work) {
  // MPI knows nothing of the stream. Once this point is passed the outbox is full, and the inbox has been emptied.
  const std::unique_ptr<Event> packed = context.runtime().mark();
  work();
  packed->wait();
  exchange(context, to, item_bytes, [] {});
}

void Channel::exchange(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& meanwhile) {
  std::unique_ptr<Messages>& messages = messages_[item_bytes];
  if (!messages) {
    messages = context.ranks().prepare(outbox_.get(), route_.sends(), inbox_.get(), route_.receives(), item_bytes);
  }
  messages->exchange(meanwhile);
  if (route_.incoming() > 0) context.runtime().copy(to, inbox_.get(), route_.incoming() * item_bytes);
}

}  // namespace cairn
