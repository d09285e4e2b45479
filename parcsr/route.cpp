#include "parcsr/route.hpp"

#include <set>

namespace cairn {
namespace {

std::vector<Segment> entry_segments(std::vector<Segment> segments, const std::vector<Index>& offsets) {
  for (Segment& segment : segments) {
    const Index first = offsets[segment.first];
    segment = {segment.rank, first, offsets[segment.first + segment.count] - first};
  }
  return segments;
}

}  // namespace

int Route::neighbours() const {
  std::set<int> ranks;
  for (const Segment& send : sends_) ranks.insert(send.rank);
  for (const Segment& receive : receives_) ranks.insert(receive.rank);
  return static_cast<int>(ranks.size());
}

Route Route::for_entries(const std::vector<Index>& outgoing_offsets, const std::vector<Index>& incoming_offsets) const {
  return {entry_segments(sends_, outgoing_offsets), entry_segments(receives_, incoming_offsets)};
}

void Route::send_bytes(Context& context, const void* from, void* to, std::size_t item_bytes) const {
  if (sends_.empty() && receives_.empty()) return;
  Runtime& runtime = context.runtime();
  if (sends_in_place(context)) {
    runtime.synchronize();  // MPI knows nothing of the stream
    return context.ranks().exchange(from, sends_, to, receives_, item_bytes);
  }
  std::vector<std::byte> leaving(outgoing() * item_bytes);
  std::vector<std::byte> arriving(incoming() * item_bytes);
  if (!leaving.empty()) runtime.download(leaving.data(), from, leaving.size());
  context.ranks().exchange(leaving.data(), sends_, arriving.data(), receives_, item_bytes);
  if (!arriving.empty()) runtime.upload(to, arriving.data(), arriving.size());
}

}  // namespace cairn
