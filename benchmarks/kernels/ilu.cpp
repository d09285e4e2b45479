// Block ILU(0): the factorisation and both kinds of solve, and a chain, whose every row is a level.
#include "sparse/ilu/ilu.hpp"

#include "benchmarks/kernels/harness.hpp"
#include "parcsr/assembly/assembly.hpp"

namespace cairn::kernels {
namespace {

Csr chain(Context& context, Index rows) {
  std::vector<GlobalIndex> offsets{0}, columns;
  std::vector<double> values;
  for (Index row = 0; row < rows; ++row) {
    for (const Index column : Range{larger(row - 1, 0), smaller(row + 2, rows)}) {
      columns.push_back(column);
      values.push_back(column == row ? 2 : -1);
    }
    offsets.push_back(static_cast<GlobalIndex>(columns.size()));
  }
  return assemble_csr(context, {rows, rows}, {offsets.data(), columns.data(), values.data()}).matrix.diag;
}

void add_case(Harness& harness, const std::string& name, const Csr& a, const IluSettings& settings) {
  Context& context = harness.context();
  harness.add("ilu/factor/" + name,
              [=, &context] { return bytes_of(a) + static_cast<double>(Ilu<double>(context, a, settings).bytes()); });
  const Array<double> r = upload(context, std::vector<double>(a.rows, 1));
  const Array<double> z(context, a.rows);
  harness.add("ilu/solve/" + name, [=, &context, ilu = Ilu<double>(context, a, settings)] {
    ilu.solve(context, r, z);
    return static_cast<double>(ilu.bytes() * larger(1, settings.jacobi_iterations) + r.bytes() + z.bytes());
  });
}

void add_ilu(Harness& harness) {
  const Csr a = problem_matrix(harness.context(), harness.settings().problem).diag;
  add_case(harness, "exact", a, {1, 0});
  add_case(harness, "3_iterations", a, {1, 3});
  if (a.rows % 2 == 0) add_case(harness, "blocks_of_2", a, {2, 0});
  add_case(harness, "chain", chain(harness.context(), harness.settings().at_most(100'000)), {});
}

const Family family("ilu", add_ilu);

}  // namespace
}  // namespace cairn::kernels
