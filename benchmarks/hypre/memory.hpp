// Where hypre computes: on the host, or with PEER_CUDA on a GPU, where it gets a pool as Cairn has one.
#pragma once

#include <HYPRE_utilities.h>

#include <memory>
#include <vector>

#ifdef PEER_CUDA
#include <cuda_runtime.h>

#include <map>
#include <new>

extern "C" HYPRE_Int hypre_SetUserDeviceMalloc(void (*)(void**, std::size_t));
extern "C" HYPRE_Int hypre_SetUserDeviceMfree(void (*)(void*));

namespace peer {

// First fit in one slab.
struct Pool {
  static inline std::map<char*, std::size_t> gaps, taken;

  static void allocate(void** pointer, std::size_t bytes) {
    bytes = (bytes / 512 + 1) * 512;
    for (const auto [at, size] : gaps) {
      if (size < bytes) continue;
      gaps.erase(at);
      if (size > bytes) gaps[at + bytes] = size - bytes;
      taken[at] = bytes;
      *pointer = at;
      return;
    }
    throw std::bad_alloc();
  }

  static void release(void* pointer) {
    const auto gap = gaps.insert(taken.extract(static_cast<char*>(pointer))).position;
    join_next(gap);
    if (gap != gaps.begin()) join_next(std::prev(gap));
  }

  static void join_next(std::map<char*, std::size_t>::iterator gap) {
    const auto next = std::next(gap);
    if (next == gaps.end() || gap->first + gap->second != next->first) return;
    gap->second += next->second;
    gaps.erase(next);
  }
};

inline void choose_memory() {
  std::size_t free = 0, total = 0;
  void* slab = nullptr;
  if (cudaMemGetInfo(&free, &total) != cudaSuccess || cudaMalloc(&slab, free / 2) != cudaSuccess)
    throw std::bad_alloc();
  Pool::gaps[static_cast<char*>(slab)] = free / 2;
  hypre_SetUserDeviceMalloc(Pool::allocate);
  hypre_SetUserDeviceMfree(Pool::release);
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_DEVICE);
  HYPRE_SetExecutionPolicy(HYPRE_EXEC_DEVICE);
}

inline void finish_work() { cudaDeviceSynchronize(); }

template <class T>
std::shared_ptr<T> copy_for_hypre(const std::vector<T>& host) {
  T* device = nullptr;
  if (cudaMalloc(&device, host.size() * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return {device, cudaFree};
}

inline void copy_back(const double* from, std::vector<double>& host) {
  cudaMemcpy(host.data(), from, host.size() * sizeof(double), cudaMemcpyDeviceToHost);
}

}  // namespace peer
#else
#include <algorithm>

namespace peer {

inline void choose_memory() {}
inline void finish_work() {}

template <class T>
std::shared_ptr<T> copy_for_hypre(const std::vector<T>& host) {
  const auto copy = std::make_shared<std::vector<T>>(host);
  return {copy, copy->data()};
}

inline void copy_back(const double* from, std::vector<double>& host) { std::copy_n(from, host.size(), host.begin()); }

}  // namespace peer
#endif
