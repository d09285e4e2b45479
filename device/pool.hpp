// The back end's memory. A freed block can be handed out again at once, because all its users share one stream.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "device/runtime.hpp"

namespace cairn {

class Pool : public std::enable_shared_from_this<Pool> {
 public:
  struct Allocator {
    std::function<void*(std::size_t bytes)> allocate;
    std::function<void(void* pointer, std::size_t bytes)> release;
  };

  explicit Pool(std::shared_ptr<Runtime> runtime);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  // The block is 256-byte aligned and keeps the pool alive; it is null for 0 bytes.
  std::shared_ptr<void> allocate(std::size_t bytes);
  // Takes back all but the first `bytes` of a block of its own, of which at least one stays. A caller's allocator has
  // no way to do that.
  void trim(const std::shared_ptr<void>& block, std::size_t bytes);
  // Sends each request straight to `allocator`. No block may be live.
  void set_allocator(Allocator allocator);
  // The most bytes that may be live at once; 0 sets no limit.
  void set_limit(std::size_t bytes) { limit_bytes_ = bytes; }

  // Throws unless the limit leaves room for so many more. It is for work that fills the host's memory first.
  void require_room(std::size_t bytes) const;

  std::size_t live_bytes() const { return live_bytes_; }
  std::size_t peak_bytes() const { return peak_bytes_; }
  // What it holds of the back end, in use or not.
  std::size_t reserved_bytes() const;
  void reset_peak() { peak_bytes_ = live_bytes_; }

 private:
  class Slab;
  struct Block {
    void* pointer;
    std::size_t bytes;
    Slab* slab;  // null if the block came from the allocator
  };

  struct Loan;

  Block carve(std::size_t bytes);
  Slab* add_slab(std::size_t least_bytes);
  void release_idle_slabs();
  void shorten(Block& block, std::size_t bytes);
  void release(const Block& block);

  std::shared_ptr<Runtime> runtime_;
  Allocator allocator_;
  std::vector<std::unique_ptr<Slab>> slabs_;  // oldest first
  std::size_t live_bytes_ = 0, peak_bytes_ = 0, limit_bytes_ = 0;
};

}  // namespace cairn
