// The OpenMP back end. Its work is done when a call returns, so it has no stream.
#pragma once

#include <array>
#include <cstddef>

#include "device/runtime.hpp"

namespace cairn {

class HostRuntime : public Runtime {
 public:
  // With as many threads as fair_threads() gives.
  HostRuntime();
  explicit HostRuntime(const DeviceLimits& limits, int threads) : limits_(limits), threads_(threads) {}

  Backend backend() const override { return Backend::host; }
  std::string device_name() const override;
  const DeviceLimits& limits() const override { return limits_; }

  // The host's "device" is OpenMP's number of threads.
  int activate() override;
  void restore(int former_threads) noexcept override;

  void* stream() const override { return nullptr; }
  void set_stream(void* stream) override;
  void synchronize() override { progress().note_wait(); }

  void* allocate(std::size_t bytes) override;
  void release(void* pointer) noexcept override;
  std::shared_ptr<void> pin(std::size_t bytes) override;
  void* mailbox() override { return mailbox_.data(); }
  void* reduction_workspace() override { return nullptr; }

  void copy(void* to, const void* from, std::size_t bytes) override;
  void fill_bytes(void* to, int byte, std::size_t bytes) override;
  void upload(void* to, const void* host, std::size_t bytes) override { copy(to, host, bytes); }
  void download(void* host, const void* from, std::size_t bytes) override {
    copy(host, from, bytes);
    synchronize();
  }

  void exclusive_scan(Context& context, Index* numbers, Index count) override;
  void sort(Context& context, std::uint64_t* keys, Index* values, Index count, int bits) override;

  std::function<void()> record(const std::function<void()>& work) override { return work; }

  std::unique_ptr<Event> mark() override;
  void push_range(const char* /*name*/) override {}
  void pop_range() noexcept override {}

  VendorSparse& vendor_sparse() override;

 private:
  DeviceLimits limits_;
  int threads_;
  alignas(std::max_align_t) std::array<std::byte, mailbox_bytes> mailbox_{};
};

}  // namespace cairn
