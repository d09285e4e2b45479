#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <future>

#include "benchmarks/endurance/trials.hpp"

#if CAIRN_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

namespace endurance {
namespace {

// A job that holds its context and matrix throughout, and each solver for two cycles.
class Job {
 public:
  Job(const Settings& settings, const std::string& problem)
      : context_(open_context(settings)), system_(context_.get(), problem) {}

  const cairn_context* context() const { return context_.get(); }

  // Returns the solutions before and after the refresh, end to end.
  std::vector<double> cycle() {
    if (cycles_++ % 2 == 0) solver_ = new_solver(context_.get());
    check(cairn_solver_set_option(solver_.get(), "refresh", "galerkin"));
    system_.scale_diagonal(1.01);
    check(cairn_solver_setup(solver_.get(), system_.matrix()));
    std::vector<double> solutions = system_.solve(solver_.get());
    system_.scale_diagonal(1);
    check(cairn_solver_refresh(solver_.get()));
    const std::vector<double> x = system_.solve(solver_.get());
    if (cycles_ == 1) require(system_.residual(x) <= tolerance, "the residual is above the tolerance");
    solutions.insert(solutions.end(), x.begin(), x.end());
    return solutions;
  }

  void expect_cycle(const std::vector<double>& expected) {
    const bool same = std::memcmp(cycle().data(), expected.data(), expected.size() * sizeof(double)) == 0;
    require(same, "cycle " + std::to_string(cycles_) + " gave other bits than the first");
  }

 private:
  Owned<cairn_context> context_;
  System system_;
  Owned<cairn_solver> solver_;
  int cycles_ = 0;
};

double resident_bytes() {
  double all_pages = 0, resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  require(resident_pages > 0, "/proc/self/statm does not give the resident size");
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// Of the first NVIDIA card, and 0 unless the context is on such a card.
double free_device_bytes([[maybe_unused]] const cairn_context* context) {
  std::size_t free_bytes = 0;
#if CAIRN_HAS_CUDA
  const char* backend = nullptr;
  std::size_t all_bytes = 0;
  check(cairn_context_describe(context, "backend", &backend));
  require(std::strcmp(backend, "cuda") != 0 || cudaMemGetInfo(&free_bytes, &all_bytes) == cudaSuccess,
          "the device does not tell its free memory");
#endif
  return static_cast<double>(free_bytes);
}

struct MemoryUse {
  double live, device_free, resident;
};

MemoryUse report_memory(const cairn_context* context, int cycles) {
  const MemoryUse use{statistic(context, "live_bytes"), free_device_bytes(context), resident_bytes()};
  std::printf("after %d cycles: %.0f bytes live, %.0f resident", cycles, use.live, use.resident);
  if (use.device_free > 0) std::printf(", %.0f free on the device", use.device_free);
  std::printf("\n");
  return use;
}

}  // namespace

void repeat_cycles(const Settings& settings, const std::string& problem, int count) {
  // The heap and the driver take memory in steps of about half this size.
  constexpr double slack_bytes = 4 << 20;
  const int warm = count / 10 + 1;
  Job job(settings, problem);
  const std::vector<double> first = job.cycle();
  for (int done = 1; done < warm; ++done) job.expect_cycle(first);
  const MemoryUse early = report_memory(job.context(), warm);
  for (int done = warm; done < count; ++done) job.expect_cycle(first);
  const MemoryUse late = report_memory(job.context(), count);
  require(late.live == early.live, "the context's live bytes changed");
  require(late.device_free >= early.device_free - slack_bytes, "the device's free memory fell");
  require(late.resident <= early.resident + slack_bytes, "the process's resident size grew");
  std::printf("%d cycles on %s gave the same bits and left memory flat\n", count, problem.c_str());
}

void cycle_on_two_threads(const Settings& settings, const std::string& problem, int count) {
  const auto work = [&] {
    Job job(settings, problem);
    std::vector<double> first = job.cycle();
    for (int done = 1; done < count; ++done) job.expect_cycle(first);
    return first;
  };
  // The threads come first, so that they meet in whatever the library prepares at its first use.
  auto one = std::async(std::launch::async, work), other = std::async(std::launch::async, work);
  const std::vector<double> of_one = one.get(), of_other = other.get();
  require(of_one == of_other && of_one == Job(settings, problem).cycle(), "a thread got other bits than a run alone");
  std::printf("%d cycles on %s on each of two threads gave the bits of a run alone\n", count, problem.c_str());
}

}  // namespace endurance
