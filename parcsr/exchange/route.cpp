#include "parcsr/exchange/route.hpp"

#include "device/stream_transport.hpp"

namespace cairn {
namespace {

std::vector<Segment> entry_segments(std::vector<Segment> segments, const std::vector<Index>& offsets) {
  for (Segment& segment : segments) {
    const Index first = offsets[segment.first];
    segment = {segment.rank, first, offsets[segment.first + segment.count] - first};
  }
  return segments;
}

std::vector<Segment> wider(std::vector<Segment> segments, int width) {
  for (Segment& segment : segments) segment = {segment.rank, segment.first * width, segment.count * width};
  return segments;
}

}  // namespace

Route Route::widened(int width) const { return {wider(sends_, width), wider(receives_, width)}; }

Route Route::for_entries(const std::vector<Index>& outgoing_offsets, const std::vector<Index>& incoming_offsets) const {
  return {entry_segments(sends_, outgoing_offsets), entry_segments(receives_, incoming_offsets)};
}

void Route::send_bytes(Context& context, const void* from, void* to, std::size_t item_bytes) const {
  if (sends_.empty() && receives_.empty()) return;
  Runtime& runtime = context.runtime();
  if (StreamTransport* transport = context.stream_transport()) {
    return transport->exchange(runtime, {from, sends_, to, receives_, item_bytes}, {});
  }
  if (sends_in_place(context)) {
    runtime.synchronize();  // MPI knows nothing of the stream
    return context.ranks().exchange(from, sends_, to, receives_, item_bytes);
  }
  const std::size_t leaving_bytes = outgoing() * item_bytes, arriving_bytes = incoming() * item_bytes;
  const std::shared_ptr<void> leaving = runtime.pin(leaving_bytes), arriving = runtime.pin(arriving_bytes);
  if (leaving_bytes > 0) runtime.copy(leaving.get(), from, leaving_bytes);
  runtime.synchronize();
  context.ranks().exchange(leaving.get(), sends_, arriving.get(), receives_, item_bytes);
  if (arriving_bytes > 0) runtime.copy(to, arriving.get(), arriving_bytes);
}

}  // namespace cairn
