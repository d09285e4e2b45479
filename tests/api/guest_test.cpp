// What the library leaves alone on an NVIDIA card.
#if CAIRN_HAS_CUDA
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <atomic>
#include <future>
#include <thread>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

// A stream that stands still until the gate is opened, or a minute has passed.
class GatedStream {
 public:
  GatedStream() {
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), cudaSuccess);
    const auto wait = [](void* opened) { static_cast<std::future<void>*>(opened)->wait_for(std::chrono::minutes(1)); };
    EXPECT_EQ(cudaLaunchHostFunc(stream_, wait, &opened_), cudaSuccess);
  }
  GatedStream(const GatedStream&) = delete;
  GatedStream& operator=(const GatedStream&) = delete;
  ~GatedStream() {
    cudaStreamSynchronize(stream_);
    cudaStreamDestroy(stream_);
  }

  cudaStream_t get() const { return stream_; }
  void open() { gate_.set_value(); }

 private:
  cudaStream_t stream_ = nullptr;
  std::promise<void> gate_;
  std::future<void> opened_ = gate_.get_future();
};

class Guest : public ApiTest {};
CAIRN_API_SUITE(Guest, std::vector{Configuration{"cuda"}});

TEST_P(Guest, WaitsForNoOtherStream) {
  // The driver may wait for the device when it first loads a kernel.
  const Numbers expected = solution(laplacian(32), ones(1024));
  GatedStream other;
  EXPECT_EQ(solution(laplacian(32), ones(1024)), expected);
  EXPECT_EQ(cudaStreamQuery(other.get()), cudaErrorNotReady);
  other.open();
}

TEST_P(Guest, WorksBehindWhatTheCallersStreamHolds) {
  const auto amg = solver(matrix(laplacian(32)).get());
  const Numbers expected = solution(amg.get(), ones(1024));
  const auto given = vector(ones(1024)), b = vector(Numbers(1024)), x = vector(Numbers(1024));
  double *from = nullptr, *to = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(given.get(), &from));
  EXPECT_SUCCESS(cairn_vector_get_array(b.get(), &to));

  GatedStream own;
  EXPECT_SUCCESS(cairn_context_set_stream(context(), own.get()));
  const std::size_t bytes = sizeof(double) * partition(1024).local_size();
  EXPECT_EQ(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, own.get()), cudaSuccess);
  const auto opening = std::async(std::launch::async, [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    own.open();
  });
  EXPECT_SUCCESS(cairn_solver_solve(amg.get(), b.get(), x.get()));
  EXPECT_EQ(values(x.get(), 1024), expected);
  EXPECT_SUCCESS(cairn_context_set_stream(context(), nullptr));
}

TEST_P(Guest, WorksBehindTheDefaultStream) {
  const auto amg = solver(matrix(laplacian(32)).get());
  const Numbers expected = solution(amg.get(), ones(1024));
  const auto given = vector(ones(1024)), b = vector(Numbers(1024)), x = vector(Numbers(1024));
  double *from = nullptr, *to = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(given.get(), &from));
  EXPECT_SUCCESS(cairn_vector_get_array(b.get(), &to));
  const auto dawdle = [](void* /*nothing*/) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); };
  EXPECT_EQ(cudaLaunchHostFunc(nullptr, dawdle, nullptr), cudaSuccess);
  const std::size_t bytes = sizeof(double) * partition(1024).local_size();
  EXPECT_EQ(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, nullptr), cudaSuccess);
  EXPECT_SUCCESS(cairn_solver_solve(amg.get(), b.get(), x.get()));
  EXPECT_EQ(values(x.get(), 1024), expected);
}

TEST_P(Guest, SolvesWhileAnotherThreadWaitsForTheDevice) {
  const auto amg = solver(matrix(laplacian(32)).get());
  const Numbers expected = solution(amg.get(), ones(1024));
  std::atomic<bool> done{false};
  const auto waiting = std::async(std::launch::async, [&] {
    while (!done) static_cast<void>(cudaDeviceSynchronize());
  });
  for (int round = 0; round < 30; ++round) EXPECT_EQ(solution(amg.get(), ones(1024)), expected);
  done = true;
}

TEST_P(Guest, LeavesAThreadWithoutAContextAsItWas) {
  const auto is_bound = [] {
    void* context = nullptr;
    void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    EXPECT_EQ(reinterpret_cast<int (*)(void**)>(dlsym(driver, "cuCtxGetCurrent"))(&context), 0);
    dlclose(driver);
    return context != nullptr;
  };
  std::thread([&] {
    Caller alone;
    EXPECT_SUCCESS(alone.open("cuda", true));
    EXPECT_LE(relative_residual(laplacian(8), alone.solution(laplacian(8), ones(64)), ones(64)), 1e-8);
    EXPECT_FALSE(is_bound());
    EXPECT_EQ(cudaSetDevice(0), cudaSuccess);
    alone.close();
    EXPECT_TRUE(is_bound());
  }).join();
}

}  // namespace
}  // namespace cairn::api
#endif
