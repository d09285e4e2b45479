// Large copies between the device and pageable host memory. The driver's own take one core's time for each byte, and
// leave most of the bus idle. Here several threads fill one pinned piece while the bus carries another.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "device/gpu/api.hpp"
#include "device/gpu/handle.hpp"
#include "device/host/threads.hpp"

namespace cairn::CAIRN_VENDOR {

class BulkTransfer {
 public:
  // Below this, pinning the pieces would not pay.
  static constexpr std::size_t least_bytes = std::size_t{8} << 20;

  BulkTransfer() {
    for (Piece& piece : pieces_) {
      check(allocate_pinned(piece.memory.out(), piece_bytes), "pinning host memory");
      check(CAIRN_GPU(EventCreate)(piece.carried.out()), "creating an event");
    }
  }

  // On return the host's array is free again.
  void upload(char* to, const char* host, std::size_t bytes, Stream stream) {
    for (std::size_t first = 0; first < bytes; first += piece_bytes) {
      const Piece& piece = piece_at(first);
      const std::size_t size = std::min(piece_bytes, bytes - first);
      piece.wait();
      copy_in_parallel(piece.data(), host + first, size);
      piece.carry(to + first, piece.data(), size, stream);
    }
  }

  void download(char* host, const char* from, std::size_t bytes, Stream stream) {
    std::size_t asked = 0;
    for (std::size_t first = 0; first < bytes; first += piece_bytes) {
      for (; asked < std::min(bytes, first + pieces_.size() * piece_bytes); asked += piece_bytes) {
        const Piece& next = piece_at(asked);
        next.carry(next.data(), from + asked, std::min(piece_bytes, bytes - asked), stream);
      }
      piece_at(first).wait();
      copy_in_parallel(host + first, piece_at(first).data(), std::min(piece_bytes, bytes - first));
    }
  }

 private:
  static constexpr std::size_t piece_bytes = std::size_t{4} << 20;

  struct Piece {
    VendorHandle<void*, release_pinned> memory;
    VendorHandle<CAIRN_GPU(Event_t), CAIRN_GPU(EventDestroy)> carried;

    char* data() const { return static_cast<char*>(static_cast<void*>(memory)); }
    void wait() const { check(CAIRN_GPU(EventSynchronize)(carried), "queued work"); }
    void carry(void* to, const void* from, std::size_t bytes, Stream stream) const {
      check(CAIRN_GPU(MemcpyAsync)(to, from, bytes, CAIRN_GPU(MemcpyDefault), stream), "a copy");
      check(CAIRN_GPU(EventRecord)(carried, stream), "recording an event");
    }
  };

  const Piece& piece_at(std::size_t first_byte) const { return pieces_[first_byte / piece_bytes % pieces_.size()]; }

  // Eight cores fill the fastest bus.
  static void copy_in_parallel(char* to, const char* from, std::size_t bytes) {
    constexpr std::size_t share = piece_bytes / 16;
#pragma omp parallel for num_threads(std::min(8, host::fair_threads()))
    for (std::size_t first = 0; first < bytes; first += share) {
      std::memcpy(to + first, from + first, std::min(share, bytes - first));
    }
  }

  std::array<Piece, 3> pieces_;
};

}  // namespace cairn::CAIRN_VENDOR
