#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "benchmarks/kernels/harness.hpp"

using namespace cairn;
using namespace cairn::kernels;

namespace {

void run(const Settings& settings, const std::vector<std::string>& families) {
  Context context(open_runtime(settings.backend));
  context.runtime().activate();
  benchmark::AddCustomContext("device", context.runtime().device_name());

  Harness harness(context, settings);
  for (const auto& [name, add] : Family::all()) {
    if (families.empty() || std::count(families.begin(), families.end(), name) > 0) add(harness);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();  // they hold the context's memory
}

}  // namespace

int main(int argc, char** argv) try {
  Settings settings;
  CLI::App app("Times Cairn's kernels. Google Benchmark's flags, such as --benchmark_filter=vendor, work too.");
  app.option_defaults()->always_capture_default();
  app.add_option("--backend", settings.backend, "auto, host, cuda or hip");
  app.add_option("--problem", settings.problem, "The matrix A of A x and A A");
  app.add_option("--rows", settings.rows, "The most rows of any other matrix")->check(CLI::Range(1, 60'000'000));
  app.add_option("--copy-mib", settings.copy_mib, "The size of the plain copy")->check(CLI::Range(1, 1 << 16));
  app.add_option("--seconds", settings.seconds, "The least time for each kernel")->check(CLI::PositiveNumber);
  std::vector<std::string> families;
  app.add_option("families", families, "The families to time; all if none is named")
      ->check(CLI::IsMember(Family::all()));
  if (argc != 2 || std::string(argv[1]) != "--help")
    benchmark::Initialize(&argc, argv);  // it would answer --help alone
  CLI11_PARSE(app, argc, argv);
  run(settings, families);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
