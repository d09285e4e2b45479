#include "benchmarks/kernels/harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>

#include "parcsr/assembly/assembly.hpp"
#include "problems/slice.hpp"

namespace cairn::kernels {
namespace {

double seconds_of(Runtime& runtime, const Work& work) {
  const auto start = runtime.mark();
  work();
  return runtime.mark()->milliseconds_since(*start) / 1000;
}

}  // namespace

Harness::Harness(Context& context, const Settings& settings) : context_(context), settings_(settings) {
  const Array<char> from = zeros<char>(context_, settings_.copy_mib << 20);
  const Array<char> to(context_, from.size());
  const Work work = [this, from, to] {
    copy(context_, from.data(), from.size(), to.data());
    return 2 * static_cast<double>(from.bytes());
  };
  const double bytes = work();
  for (int run = 0; run < 5; ++run) copy_rate_ = std::max(copy_rate_, bytes / seconds_of(context_.runtime(), work));
  add("copy", work);
}

void Harness::add(const std::string& name, const Work& work) {
  const auto measure = [this, work](benchmark::State& state) {
    const double bytes = work();  // this first run also fills the pool
    double total_seconds = 0;
    while (state.KeepRunning()) {
      const double seconds = seconds_of(context_.runtime(), work);
      state.SetIterationTime(seconds);
      total_seconds += seconds;
    }
    state.SetBytesProcessed(state.iterations() * static_cast<Count>(bytes));
    state.counters["of_copy"] = bytes * static_cast<double>(state.iterations()) / total_seconds / copy_rate_;
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)
      ->UseManualTime()
      ->MinTime(settings_.seconds)
      ->Unit(benchmark::kMillisecond);
}

std::map<std::string, Family::Add>& Family::all() {
  static std::map<std::string, Add> families;
  return families;
}

double bytes_of(const Csr& matrix) {
  return static_cast<double>((sizeof(Index) + sizeof(double)) * matrix.nonzeros + sizeof(Index) * matrix.rows);
}

double uniform(std::uint64_t seed) {
  for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 31) * 0x9e3779b97f4a7c15 + 1;
  return std::ldexp(static_cast<double>(seed >> 11), -53);
}

ParCsr problem_matrix(Context& context, const std::string& name) {
  const suite::Problem problem = suite::parse_problem(name);
  const suite::Slice slice = suite::build_rows(problem, 0, problem.rows);
  const CsrInput input{slice.offsets.get(), slice.columns.get(), slice.values.get()};
  return assemble_csr(context, {problem.rows, problem.rows}, input).matrix;
}

}  // namespace cairn::kernels
