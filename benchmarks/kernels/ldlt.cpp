// The apply of LDL^T on Laplacians, beside the vendor's two triangular solves with the same L. The vendor's time leaves
// out the permutations and D, and its L has no padding. Each answer is checked first.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "benchmarks/kernels/harness.hpp"
#include "device/vendor_triangular.hpp"
#include "sparse/ldlt/inverse.hpp"

namespace cairn::kernels {
namespace {

using namespace ldlt;

struct System {
  std::string name;
  Matrix a;
  std::vector<double> b;
};

System laplacian(const Settings& settings, int dimensions, Index side) {
  while (std::pow(side, dimensions) > settings.rows) --side;
  const auto rows = static_cast<Index>(std::pow(side, dimensions));
  System system{concatenate("ldlt/", side, "^", dimensions), {}, {}};
  std::vector<Index>& columns = system.a.columns;
  for (const Index row : Range{0, rows}) {
    columns.push_back(row);
    for (Index step = 1; step < rows; step *= side) {
      if (row / step % side > 0) columns.push_back(row - step);
      if (row / step % side < side - 1) columns.push_back(row + step);
    }
    std::sort(columns.begin() + system.a.offsets.back(), columns.end());
    system.a.offsets.push_back(static_cast<Index>(columns.size()));
    for (const Index k : system.a.entries(row)) system.a.values.push_back(columns[k] == row ? 2 * dimensions : -1);
    system.b.push_back(uniform(row) - 0.5);
  }
  return system;
}

double checked_residual(const System& system, const std::vector<double>& x) {
  std::vector<double> r = system.b;
  for (const Index row : Range{0, system.a.rows()}) {
    for (const Index k : system.a.entries(row)) r[row] -= system.a.values[k] * x[system.a.columns[k]];
  }
  const auto norm = [](const auto& v) { return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0)); };
  const double residual = norm(r) / norm(system.b);
  if (!(residual <= 1e-10)) throw Error(Status::internal_error, system.name, " leaves a residual of ", residual);
  return residual;
}

// L or its transpose, without the padding.
VendorCsr triangle_of(Context& context, const Structure& structure, const Factor& plain, bool lower) {
  const auto for_each_nonzero = [&](const auto& visit) {
    for_each_stored(structure, [&](Index row, Index column, Index entry) {
      if (plain.entries[entry] != 0) visit(lower ? row : column, lower ? column : row, plain.entries[entry]);
    });
  };
  std::vector<Index> offsets(structure.size() + 2);
  for_each_nonzero([&](Index row, Index /*column*/, double /*value*/) { ++offsets[row + 2]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<Index> columns(offsets.back());
  std::vector<double> values(offsets.back());
  for_each_nonzero([&](Index row, Index column, double value) {
    columns[offsets[row + 1]] = column;
    values[offsets[row + 1]++] = value;
  });
  offsets.pop_back();
  return {structure.size(), structure.size(), upload(context, offsets), upload(context, columns),
          upload(context, values)};
}

// The values of L, read once in each solve.
double bytes_of(const Structure& structure) { return 2.0 * sizeof(double) * static_cast<double>(structure.nonzeros); }

void add_vendor(Harness& harness, const System& system, const Structure& structure) {
  Context& context = harness.context();
  const PrepareTriangular prepare = vendor_triangular_solves[static_cast<int>(context.backend())];
  if (prepare == nullptr) return;
  const Factor plain = factor(system.a, structure, Flaws::refuse, Panels::plain);
  const Index size = structure.size();
  std::vector<double> numbers;
  for (const Index row : structure.order) numbers.push_back(system.b[row]);
  const Array<double> b = upload(context, numbers);
  const Array<double> y = zeros<double>(context, size);
  const Array<double> x = zeros<double>(context, size);
  const auto lower = prepare(context, triangle_of(context, structure, plain, true), true, b, y);
  const auto upper = prepare(context, triangle_of(context, structure, plain, false), false, y, x);

  lower();
  numbers = download(context, y);
  for (const Index column : Range{0, size}) numbers[column] /= plain.pivots[column];
  context.runtime().upload(y, numbers.data(), y.bytes());
  upper();
  const std::vector<double> permuted = download(context, x);
  for (const Index column : Range{0, size}) numbers[structure.order[column]] = permuted[column];
  checked_residual(system, numbers);
  harness.add(system.name + "/vendor", [lower, upper, kept = std::array{b, y, x}, bytes = bytes_of(structure)] {
    lower();
    upper();
    return bytes;
  });
}

void add_cairn(Harness& harness, const System& system, const std::string& name, const Structure& structure,
               const Factor& values, const Tuning& tuning) {
  Context& context = harness.context();
  const Index rows = system.a.rows();
  const Inverse inverse(context, structure, tuning, rows, {0, rows});
  inverse.set_values(context, values);
  const Array<double> b = upload(context, system.b);
  const Array<double> x = zeros<double>(context, rows);
  const Work work = [&context, inverse, b, x, bytes = bytes_of(structure)] {
    inverse.apply(context, b, x, {1, true});
    return bytes;
  };
  work();
  std::string note = concatenate("residual ", checked_residual(system, download(context, x)), ", ",
                                 structure.entry_starts.back(), " stored, ", structure.levels(), " levels");
  work();
  context.timers().enable(true);
  work();
  context.timers().enable(false);
  for (const PhaseTime& phase : context.timers().collect())
    note += concatenate(", ", phase.name, " ", phase.milliseconds);
  benchmark::AddCustomContext(system.name + name, note);
  harness.add(system.name + name, work);
}

template <class Step>
auto noting_seconds(const std::string& name, const Step& step) {
  const auto start = std::chrono::steady_clock::now();
  auto result = step();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  benchmark::AddCustomContext(name, concatenate(elapsed.count(), " s"));
  return result;
}

void add_system(Harness& harness, const System& system) {
  const Tuning usual = Tuning::suited_to(harness.context().limits(), system.a.rows());
  const Ordering ordering = noting_seconds(system.name + " order", [&] { return order_rows(system.a); });
  const Structure structure =
      noting_seconds(system.name + " analyse", [&] { return analyse(ordering, usual.padding); });
  const Factor values =
      noting_seconds(system.name + " factor", [&] { return factor(system.a, structure, Flaws::refuse); });
  benchmark::AddCustomContext(system.name + " nonzeros", concatenate(structure.nonzeros));
  add_cairn(harness, system, "/cairn", structure, values, usual);
  add_vendor(harness, system, structure);
  if (!usual.sliced) return;

  for (const auto& [lanes, task_entries] :
       {std::pair{128, 4096}, {256, 8192}, {512, 2048}, {512, 4096}, {512, 16384}}) {
    Tuning tuning = usual;
    tuning.lanes = lanes;
    tuning.task_entries = task_entries;
    if (lanes == 128) tuning.room = {64, 1024, 512};
    add_cairn(harness, system, concatenate("/lanes:", lanes, "/entries:", task_entries), structure, values, tuning);
  }
  const Index padding = usual.padding < 1000 ? usual.padding * 4 : usual.padding / 16;
  const Structure other = analyse(ordering, padding);
  add_cairn(harness, system, concatenate("/padding:", padding), other, factor(system.a, other, Flaws::refuse), usual);
}

void add_ldlt(Harness& harness) {
  add_system(harness, laplacian(harness.settings(), 2, 1024));
  add_system(harness, laplacian(harness.settings(), 3, 48));
  // The size of a coarse level.
  if (harness.settings().rows >= 17 * 17 * 17) add_system(harness, laplacian(harness.settings(), 3, 16));
}

const Family family("ldlt", add_ldlt);

}  // namespace
}  // namespace cairn::kernels
