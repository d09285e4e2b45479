// The dynamic matrix beside CSR, for the 7-point stencil on 1M points.
#include "sparse/dynamic/dynamic.hpp"

#include "benchmarks/kernels/triplets.hpp"
#include "parcsr/assembly/assembly.hpp"
#include "parcsr/operators/matrix_operator.hpp"

namespace cairn::kernels {
namespace {

// Contacts that break and form. Each step erases a random 0.5% of the entries, and brings back those that the step
// before erased.
class Contacts {
 public:
  Contacts(Context& context, Index size, const HostTriplets& all) : matrix(context, size, size) {
    const DeviceTriplets coo(context, all);
    matrix.edit({coo.indices(), coo.values});
    const Index half = divide_up(all.count(), 200);
    std::vector<Edit> edits(half, Edit::erase);
    edits.resize(2 * edits.size(), Edit::insert);
    edits_ = upload(context, edits);
    for (int step = 0; step < period; ++step) {
      HostTriplets batch;
      for (const int erased_in : {(step + 1) % period, step}) {
        for (Index n = 0; n < half; ++n) {
          const auto k = static_cast<Index>(all.count() * uniform(Count{erased_in} * half + n));
          batch.push(all.rows[k], all.columns[k], all.values[k]);
        }
      }
      batches_.emplace_back(context, batch);
    }
  }

  // Each returns the bytes of its batch.
  double step() {
    const DeviceTriplets& batch = next();
    matrix.edit({batch.indices(), batch.values, {}, edits_});
    return batch.bytes();
  }
  double step_in_two_batches() {
    const DeviceTriplets& batch = next();
    const Index half = batch.indices().count / 2;
    matrix.edit({{half, batch.rows, batch.columns}, nullptr, Edit::erase});
    matrix.edit({{half, batch.rows + half, batch.columns + half}, batch.values + half, Edit::insert});
    return batch.bytes();
  }

  DynamicMatrix<double> matrix;

 private:
  static constexpr int period = 32;

  const DeviceTriplets& next() { return batches_[steps_++ % period]; }

  std::vector<DeviceTriplets> batches_;
  Array<Edit> edits_;
  Count steps_ = 0;
};

ParCsr assemble(Context& context, Index size, const DeviceTriplets& coo) {
  const CooInput input{coo.rows.size(), coo.rows, coo.columns, coo.values};
  return assemble_coo(context, {size, size, 0, Memory::device}, input).matrix;
}

// The times of the steps include the packing that every few of them do.
void add_edits(Harness& harness, Index size, const HostTriplets& host, const Array<double>& x, const Array<double>& y) {
  Context& context = harness.context();
  for (const auto& [order, coo] : {std::pair{"sorted", DeviceTriplets(context, host)},
                                   std::pair{"shuffled", DeviceTriplets(context, host.shuffled())}}) {
    harness.add(std::string("dynamic/assemble_csr/") + order,
                [&context, size, coo = coo] { return coo.bytes() + bytes_of(assemble(context, size, coo).diag); });
  }
  const auto contacts = std::make_shared<Contacts>(context, size, host);
  harness.add("dynamic/change_1_percent/one_batch", [contacts] { return contacts->step(); });
  harness.add("dynamic/change_1_percent/two_batches", [contacts] { return contacts->step_in_two_batches(); });
  harness.add("dynamic/change_1_percent/then_first_transposed", [contacts, x, y] {
    const double bytes = contacts->step();
    contacts->matrix.apply_transposed(x, y);
    return bytes;
  });
  harness.add("dynamic/to_csr", [contacts] { return 2 * bytes_of(contacts->matrix.to_csr()); });
}

void add_dynamic(Harness& harness) {
  Context& context = harness.context();
  const HostTriplets host = stencil_triplets("lap7", harness.settings().at_most(1'000'000));
  const auto size = static_cast<Index>(host.rows.back() + 1);
  const Array<double> x = upload(context, std::vector<double>(size, 1));
  const Array<double> y(context, size);
  add_edits(harness, size, host, x, y);

  const ParCsr csr = assemble(context, size, {context, host});
  const auto add_product = [&](const char* name, const auto& product) {
    harness.add(std::string("dynamic/spmv/") + name, [=] {
      product(x.data(), y.data());
      return bytes_of(csr.diag) + static_cast<double>(x.bytes() + y.bytes());
    });
  };
  const auto fixed = std::make_shared<MatrixOperator>(context, csr, Provider::cairn);
  const auto fresh = std::make_shared<Contacts>(context, size, host);
  // Each step moves a fifteenth of the entries, so seven leave nearly the most gaps that ever stay unpacked.
  const auto worn = std::make_shared<Contacts>(context, size, host);
  for (int step = 0; step < 7; ++step) worn->step();
  add_product("csr", [fixed](double* in, double* out) { fixed->apply(in, out); });
  add_product("packed", [fresh](double* in, double* out) { fresh->matrix.apply(in, out); });
  add_product("scattered", [worn](double* in, double* out) { worn->matrix.apply(in, out); });
  add_product("transposed", [worn](double* in, double* out) { worn->matrix.apply_transposed(in, out); });
}

const Family family("dynamic", add_dynamic);

}  // namespace
}  // namespace cairn::kernels
