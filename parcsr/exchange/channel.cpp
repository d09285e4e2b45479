#include "parcsr/exchange/channel.hpp"

#include "device/stream_transport.hpp"

namespace cairn {
namespace {

std::shared_ptr<void> box(Context& context, Index items) {
  const std::size_t bytes = items * Channel::most_item_bytes;
  return sends_in_place(context) ? context.pool().allocate(bytes) : context.runtime().pin(bytes);
}

}  // namespace

Channel::Channel(Context& context, Route route)
    : route_(std::move(route)),
      outbox_(box(context, route_.outgoing())),
      inbox_(box(context, route_.incoming())),
      device_outbox_(sends_in_place(context) ? outbox_ : context.pool().allocate(route_.outgoing() * most_item_bytes)) {
}

void Channel::send(Context& context, void* to, std::size_t item_bytes, const std::function<void()>& meanwhile) {
  if (StreamTransport* transport = context.stream_transport()) {
    return transport->exchange(context.runtime(),
                               {device_outbox_.get(), route_.sends(), to, route_.receives(), item_bytes}, meanwhile);
  }
  std::unique_ptr<Messages>& messages = messages_[item_bytes];
  if (!messages) {
    messages = context.ranks().prepare(outbox_.get(), route_.sends(), inbox_.get(), route_.receives(), item_bytes);
  }
  Runtime& runtime = context.runtime();
  if (context.backend() == Backend::host) {
    messages->exchange(meanwhile);
  } else {
    // MPI knows nothing of the stream. Once this point is passed the outbox is full, and the inbox has been emptied.
    const std::unique_ptr<Event> packed = runtime.mark();
    meanwhile();
    packed->wait();
    messages->exchange([] {});
  }
  if (route_.incoming() > 0) runtime.copy(to, inbox_.get(), route_.incoming() * item_bytes);
}

}  // namespace cairn
