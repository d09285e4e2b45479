// Whole solves with the default hierarchy: ten right-hand sides at once beside ten solves.
#include <benchmark/benchmark.h>

#include "amg/hierarchy.hpp"
#include "benchmarks/kernels/harness.hpp"
#include "krylov/krylov.hpp"
#include "parcsr/operators/matrix_operator.hpp"

namespace cairn::kernels {
namespace {

struct Systems {
  MatrixOperator a;
  Hierarchy hierarchy;
  KrylovSettings settings;
  std::vector<Array<double>> b, x;

  Systems(Context& context, const ParCsr& matrix)
      : a(context, matrix, Provider::cairn), hierarchy(context, matrix, {}) {
    settings.method = hierarchy.options().krylov;
    std::vector<double> numbers(a.rows());
    for (std::uint64_t seed = 0; b.size() < 10;) {
      for (double& number : numbers) number = 2 * uniform(seed++) - 1;
      b.push_back(upload(context, numbers));
      x.emplace_back(context, a.rows());
    }
  }

  // In calls of `together` right-hand sides. The bytes are those of A for each iteration of each.
  double solve(std::size_t together, double matrix_bytes) {
    double bytes = 0;
    for (const Array<double>& guess : x) set_zero(a.context(), guess);
    for (std::size_t first = 0; first < b.size(); first += together) {
      const auto some = [&](const std::vector<Array<double>>& all) {
        return std::vector(all.data() + first, all.data() + first + together);
      };
      for (const KrylovResult& result : krylov_solve_many(a, hierarchy.cycle(), some(b), some(x), settings)) {
        if (result.ending != KrylovResult::Ending::converged) throw Error(Status::not_converged, "a solve failed");
        bytes += matrix_bytes * result.iterations;
      }
    }
    return bytes;
  }
};

void add_solves(Harness& harness) {
  const ParCsr matrix = problem_matrix(harness.context(), harness.settings().problem);
  const auto systems = std::make_shared<Systems>(harness.context(), matrix);
  for (const auto& [name, together] : {std::pair{"one_by_one", 1}, {"two_at_once", 2}, {"ten_at_once", 10}}) {
    harness.add(concatenate("ten_solves/", name),
                [systems, count = together, bytes = bytes_of(matrix.diag)] { return systems->solve(count, bytes); });
  }
  // Where the time goes on the finest levels, for the report's heading.
  for (const int count : {1, 10}) {
    Timers& timers = harness.context().timers();
    timers.enable(true);
    systems->solve(count, 0);
    for (const PhaseTime& phase : timers.collect()) {
      if (phase.level > 2) continue;
      benchmark::AddCustomContext(
          concatenate(phase.name, " on level ", phase.level, ", ", count, " at once"),
          concatenate(phase.milliseconds, " ms, ", phase.bytes / phase.milliseconds / 1e6, " GB/s"));
    }
    timers.enable(false);
  }
}

const Family family("solves", add_solves);

}  // namespace
}  // namespace cairn::kernels
