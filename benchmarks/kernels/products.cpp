// SpMV and SpGEMM, beside the vendor's library.
#include "benchmarks/kernels/harness.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/products/operations.hpp"

namespace cairn::kernels {
namespace {

void add_provider(Harness& harness, const ParCsr& a, Provider provider, const std::string& provider_name) {
  Context& context = harness.context();
  const Array<double> x = upload(context, std::vector<double>(a.diag.width, 1));
  const Array<double> y(context, a.diag.rows);
  harness.add("spmv/" + provider_name, [=, product = std::make_shared<MatrixOperator>(context, a, provider)] {
    product->apply(x, y);
    return bytes_of(a.diag) + static_cast<double>(x.bytes() + y.bytes());
  });
  harness.add("spgemm/" + provider_name, [&context, provider, joined = join(a)] {
    return 2 * bytes_of(joined.local) + bytes_of(multiply(context, joined, joined, provider).local);
  });
}

void add_products(Harness& harness) {
  const ParCsr a = problem_matrix(harness.context(), harness.settings().problem);
  add_provider(harness, a, Provider::cairn, "cairn");
  if (harness.context().backend() != Backend::host) add_provider(harness, a, Provider::vendor, "vendor");
}

const Family family("products", add_products);

}  // namespace
}  // namespace cairn::kernels
