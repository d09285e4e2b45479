// Times single kernels on the device's own clock, beside a plain copy and the vendor's library. The bytes of each are
// its inputs read once and its output written once, and `of_copy` is their rate as a fraction of the copy's.
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <iostream>
#include <numeric>

#include "benchmarks/suite/slice.hpp"
#include "parcsr/assembly.hpp"
#include "parcsr/matrix_operator.hpp"
#include "parcsr/operations.hpp"
#include "sparse/truncation.hpp"

namespace cairn {
namespace {

struct Settings {
  std::string backend = "auto";
  std::string problem = "lap7:160";
  Index rows = 10'000'000;
  Count copy_mib = 1024;
  double seconds = 0.2;
};

// Queues the work to be timed, and returns its bytes.
using Work = std::function<double()>;

double bytes_of(const Csr& matrix) {
  return static_cast<double>((sizeof(Index) + sizeof(double)) * matrix.nonzeros + sizeof(Index) * matrix.rows);
}

double seconds_of(Runtime& runtime, const Work& work) {
  const auto start = runtime.mark();
  work();
  return runtime.mark()->milliseconds_since(*start) / 1000;
}

// In [0, 1), the same on any number of threads.
double uniform(std::uint64_t seed) {
  for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 31) * 0x9e3779b97f4a7c15 + 1;
  return std::ldexp(static_cast<double>(seed >> 11), -53);
}

// Like an interpolation before truncation: 4 to 32 weights a row, between 0 and 1, in nearby columns.
Csr random_interpolation(Context& context, Index rows) {
  constexpr int shortest = 4, longest = 32;
  std::vector<Index> offsets(rows + 1);
  for (Index row = 0; row < rows; ++row) {
    offsets[row + 1] = offsets[row] + shortest + static_cast<Index>((longest - shortest + 1) * uniform(~row));
  }
  const Index nonzeros = offsets.back();
  const suite::Buffer<Index> columns(new Index[nonzeros]);
  const suite::Buffer<double> values(new double[nonzeros]);
#pragma omp parallel for
  for (Index row = 0; row < rows; ++row) {
    std::iota(columns.get() + offsets[row], columns.get() + offsets[row + 1], row / 3);
    for (Index k = offsets[row]; k < offsets[row + 1]; ++k) values[k] = uniform(k);
  }
  Csr p = Csr::with_offsets(context, rows / 3 + longest, nonzeros, upload(context, offsets));
  context.runtime().upload(p.columns, columns.get(), p.columns.bytes());
  context.runtime().upload(p.values, values.get(), p.values.bytes());
  return p;
}

ParCsr problem_matrix(Context& context, const std::string& name) {
  const suite::Problem problem = suite::parse_problem(name);
  const suite::Slice slice = suite::build_rows(problem, 0, problem.rows);
  const CsrInput input{slice.offsets.get(), slice.columns.get(), slice.values.get()};
  return assemble_csr(context, {problem.rows, problem.rows}, input).matrix;
}

class Benchmarks {
 public:
  Benchmarks(Context& context, const Settings& settings) : context_(context), settings_(settings) {}

  // Comes first, as the others are compared with it.
  void add_copy() {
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

  void add_products(const ParCsr& a, Provider provider, const std::string& provider_name) {
    const Array<double> x = upload(context_, std::vector<double>(a.diag.width, 1));
    const Array<double> y(context_, a.diag.rows);
    add("spmv/" + provider_name, [=, product = std::make_shared<MatrixOperator>(context_, a, provider)] {
      product->apply(x, y);
      return bytes_of(a.diag) + static_cast<double>(x.bytes() + y.bytes());
    });
    add("spgemm/" + provider_name, [this, provider, joined = join(context_, a)] {
      return 2 * bytes_of(joined.local) + bytes_of(multiply(context_, joined, joined, provider).local);
    });
  }

  void add_truncations() {
    const Csr p = random_interpolation(context_, settings_.rows);
    const auto add_path = [&](TruncationPath path, const char* name, int limit) {
      add(concatenate("truncate/k=", limit, "/", name), [this, p, path, limit] {
        return bytes_of(p) + bytes_of(truncate(context_, p, {0.1, limit}, {p.width, 0}, path));
      });
    };
    for (const int limit : {0, 4, 8, 16}) {
      if (limit == 0) add_path(TruncationPath::warp, "warp", limit);
      if (limit == 4 || limit == 8) add_path(TruncationPath::thread, "thread", limit);
      add_path(TruncationPath::general, "general", limit);
    }
  }

 private:
  void add(const std::string& name, const Work& work) {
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

  Context& context_;
  Settings settings_;
  double copy_rate_ = 0;
};

void run(const Settings& settings) {
  Context context(open_runtime(settings.backend));
  context.runtime().activate();
  benchmark::AddCustomContext("device", context.runtime().device_name());

  Benchmarks benchmarks(context, settings);
  benchmarks.add_copy();
  const ParCsr a = problem_matrix(context, settings.problem);
  benchmarks.add_products(a, Provider::cairn, "cairn");
  if (context.backend() != Backend::host) benchmarks.add_products(a, Provider::vendor, "vendor");
  benchmarks.add_truncations();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();  // they hold the context's memory
}

}  // namespace
}  // namespace cairn

int main(int argc, char** argv) try {
  cairn::Settings settings;
  CLI::App app("Times Cairn's kernels. Google Benchmark's flags, such as --benchmark_filter=truncate, work too.");
  app.option_defaults()->always_capture_default();
  app.add_option("--backend", settings.backend, "auto, host, cuda or hip");
  app.add_option("--problem", settings.problem, "The matrix A of A x and A A");
  app.add_option("--rows", settings.rows, "The rows of the matrix to truncate")->check(CLI::Range(1, 60'000'000));
  app.add_option("--copy-mib", settings.copy_mib, "The size of the plain copy")->check(CLI::Range(1, 1 << 16));
  app.add_option("--seconds", settings.seconds, "The least time for each kernel")->check(CLI::PositiveNumber);
  if (argc != 2 || std::string(argv[1]) != "--help")
    benchmark::Initialize(&argc, argv);  // it would answer --help alone
  CLI11_PARSE(app, argc, argv);
  cairn::run(settings);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
