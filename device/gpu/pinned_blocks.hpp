// Pinning is slow and unpinning waits for the whole device, so blocks are kept. Like the pool's, they have one stream,
// and are handed out again while queued work may still use them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <vector>

namespace cairn {

class PinnedBlocks {
 public:
  // If none is idle, `pin(size)` makes another.
  template <class Pin>
  std::shared_ptr<void> take(std::size_t bytes, const Pin& pin) {
    std::size_t size = least_bytes;
    while (size < bytes) size *= 2;
    std::vector<std::shared_ptr<void>>& blocks = by_size_[size];
    const auto idle =
        std::find_if(blocks.begin(), blocks.end(), [](const auto& block) { return block.use_count() == 1; });
    return idle != blocks.end() ? *idle : blocks.emplace_back(pin(size));
  }

 private:
  static constexpr std::size_t least_bytes = 4096;

  std::map<std::size_t, std::vector<std::shared_ptr<void>>> by_size_;
};

}  // namespace cairn
