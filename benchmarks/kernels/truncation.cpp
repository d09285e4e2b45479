// Each path of truncation.
#include "sparse/truncation/truncation.hpp"

#include <numeric>

#include "benchmarks/kernels/harness.hpp"
#include "problems/slice.hpp"

namespace cairn::kernels {
namespace {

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

void add_truncations(Harness& harness) {
  Context& context = harness.context();
  const Csr p = random_interpolation(context, harness.settings().rows);
  const auto add_path = [&](TruncationPath path, const char* name, int limit) {
    harness.add(concatenate("truncate/k=", limit, "/", name), [&context, p, path, limit] {
      return bytes_of(p) + bytes_of(truncate(context, p, {0.1, limit}, {p.width, 0}, path));
    });
  };
  for (const int limit : {0, 4, 8, 16}) {
    if (limit == 0) add_path(TruncationPath::warp, "warp", limit);
    if (limit == 4 || limit == 8) add_path(TruncationPath::thread, "thread", limit);
    add_path(TruncationPath::general, "general", limit);
  }
}

const Family family("truncation", add_truncations);

}  // namespace
}  // namespace cairn::kernels
