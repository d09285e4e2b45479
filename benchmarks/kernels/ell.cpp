// The conversion to ELLPACK beside the vendor's to CSR, and SpMV in each type, for the 7-point stencil on 4M points.
#include "sparse/ell/ell.hpp"

#include "benchmarks/kernels/triplets.hpp"
#include "device/vendor_sparse.hpp"

namespace cairn::kernels {
namespace {

const std::map<std::string, EllForm> forms{{"plain", EllForm::plain}, {"sliced", EllForm::sliced}};

// Padding does not count.
template <class Value>
double bytes_of(const Ell<Value>& a) {
  return static_cast<double>((sizeof(Index) + sizeof(Value)) * a.pattern().nonzeros + a.pattern().counts.bytes());
}

// The vendor is given 32-bit indices, and need not look for duplicates or indices out of range.
void add_conversions(Harness& harness, const std::string& order, Index size, const HostTriplets& host) {
  Context& context = harness.context();
  const DeviceTriplets coo(context, host);
  for (const auto& [name, form] : forms) {
    harness.add("ell/convert/" + order + "/" + name, [&context, size, coo, form = form] {
      return coo.bytes() + bytes_of(Ell<double>(context, size, size, coo.indices(), coo.values, {form}));
    });
  }
  if (context.backend() == Backend::host) return;
  const auto narrow = [&](const auto& wide) { return upload(context, std::vector<Index>(wide.begin(), wide.end())); };
  const VendorCoo vendors{size, size, narrow(host.rows), narrow(host.columns), coo.values};
  harness.add("ell/convert/" + order + "/vendor_csr", [&context, vendors] {
    const VendorCsr csr = context.runtime().vendor_sparse().compress(context, vendors);
    return static_cast<double>(3 * csr.indices.bytes() + 2 * csr.values.bytes() + csr.offsets.bytes());
  });
}

template <class Value>
void add_product(Harness& harness, const std::string& name, Index size, const DeviceTriplets& coo, EllForm form,
                 Value one) {
  Context& context = harness.context();
  const Array<Value> values = upload(context, std::vector<Value>(coo.rows.size(), one));
  const Ell<Value> a(context, size, size, coo.indices(), values, {form});
  const Array<Value> x = clone(context, values.slice(0, size));
  const Array<Value> y(context, size);
  harness.add("ell/spmv/" + name, [&context, a, x, y, one] {
    a.apply(context, one, x, Value{}, y);
    return bytes_of(a) + static_cast<double>(x.bytes() + y.bytes());
  });
}

void add_ell(Harness& harness) {
  HostTriplets host = stencil_triplets("lap7", harness.settings().at_most(4'096'000));
  const auto size = static_cast<Index>(host.rows.back() + 1);
  add_conversions(harness, "sorted", size, host);
  add_conversions(harness, "shuffled", size, host.shuffled());

  const DeviceTriplets coo(harness.context(), host);
  add_product<float>(harness, "plain/float", size, coo, EllForm::plain, 1);
  add_product<double>(harness, "plain/double", size, coo, EllForm::plain, 1);
  add_product<Complex<float>>(harness, "plain/complex_float", size, coo, EllForm::plain, {1, 1});
  add_product<Complex<double>>(harness, "plain/complex_double", size, coo, EllForm::plain, {1, 1});
  add_product<float>(harness, "sliced/float", size, coo, EllForm::sliced, 1);
  add_product<double>(harness, "sliced/double", size, coo, EllForm::sliced, 1);

  for (Index column = 0; column < size; column += 16) host.push(size - 1, column, 1);
  add_product<double>(harness, "sliced/double/one_long_row", size, {harness.context(), host}, EllForm::sliced, 1);
}

const Family family("ell", add_ell);

}  // namespace
}  // namespace cairn::kernels
