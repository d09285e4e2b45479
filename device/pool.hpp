// The back end's memory. A freed block can be handed out again at once, because all its users share one stream.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "device/runtime.hpp"

namespace cairn {

class Pool : public std::enable_shared_from_this<Pool> {
 public:
  struct Allocator {
    std::function<void*(std::size_t bytes)> allocate;
    std::function<void(void* pointer, std::size_t bytes)> release;
  };

  explicit Pool(std::shared_ptr<Runtime> runtime);
  ~Pool();

  // The block is 256-byte aligned and keeps the pool alive; it is null for 0 bytes.
  std::shared_ptr<void> allocate(std::size_t bytes);
  // Sends each request straight to `allocator`. No block may be live.
  void set_allocator(Allocator allocator);

  std::size_t live_bytes() const;
  std::size_t peak_bytes() const;
  void reset_peak();
};

}  // namespace cairn
