#include "sparse/product/product.hpp"

#include <cmath>

#include "sparse/product/product_kernels.hpp"
#include "sparse/product/row_builder.hpp"

namespace cairn {
namespace {

int sharing_lanes_log2(const Csr& matrix, double each) {
  return static_cast<int>(std::log2(lanes_for(matrix.mean_length(), each).lanes));
}

// Refuses a product that is surely too large before any time is spent on it.
void check_size(Context& context, const Csr& a, const Csr& b) {
  const Count most = b.in_fours ? 4 * Count{a.nonzeros} : Count{a.rows} * b.width;
  if (most <= std::numeric_limits<Index>::max()) return;
  checked_index(reduce(context, a.rows, BoundProduct{a, b}, lanes_for(a.mean_length(), 4)),
                "or more entries of a product");
}

Array<Largest<double>> largest_of_fours(Context& context, const Csr& p) {
  if (!p.largest_value.empty()) return p.largest_value;
  Array<Largest<double>> largest(context, 1);
  reduce_into(context, p.rows, FindLargestOfFours{AnyCsrView(p).fours()}, largest.data());
  return largest;
}

Csr build_galerkin(Context& context, const RowPlan& plan, const Csr& r, const Csr& a, const Csr& p,
                   const Array<double>& a_magnitudes) {
  const Array<double> magnitudes = a_magnitudes.size() == a.rows ? a_magnitudes : row_magnitudes(context, a);
  const SharedRows a_rows{a, sharing_lanes_log2(a, 4), a.full_diagonal};
  const auto with = [&](auto p_rows, const Largest<double>* p_largest) {
    return build_rows(context, plan, GalerkinRow<decltype(p_rows)>{r, a_rows, p_rows, magnitudes, p_largest});
  };

  if (p.in_packed_fours()) return with(ShortRows{AnyCsrView(p).fours()}, largest_of_fours(context, p));
  Array<PackedFour> fours(context, p.rows);
  const Array<ShortRowsReport> report(context, 1);
  reduce_into(context, p.rows, PackShortRows{p, fours}, report.data(), {ShortRows::slots});
  if (read_back(context, report.data()).misfit.value == 0) return with(ShortRows{fours}, &report.data()->entry);
  fours = {};
  return with(SharedRows{p, sharing_lanes_log2(p, 2)}, &report.data()->entry);
}

}  // namespace

VendorCsr vendor_form(Context& context, const Csr& matrix) {
  const Csr compact = compacted(context, unpacked(context, matrix));
  return {compact.rows, compact.width, compact.starts, compact.columns, compact.values};
}

Csr multiply(Context& context, const Csr& a, const Csr& b, Provider provider) {
  check_size(context, a, b);
  if (provider == Provider::cairn) return multiply_truncated(context, a, b, {}, {});
  const VendorCsr c =
      context.runtime().vendor_sparse().multiply(context, vendor_form(context, a), vendor_form(context, b));
  return {c.rows,    c.columns, static_cast<Index>(c.values.size()), c.offsets, c.offsets.slice(1, c.rows),
          c.indices, c.values};
}

Csr multiply_truncated(Context& context, const Csr& a, const Csr& b, TruncationRule rule, ColumnOrder order) {
  const int lanes = larger(4, lanes_for(b.mean_length(), 1).lanes);
  return build_rows(context, {a.rows, b.width, 0, lanes, rule, order, 0, b.form}, ProductRow{a, b, b.in_fours});
}

Csr galerkin_product(Context& context, const Csr& r, const Csr& a, const Csr& p, Provider provider,
                     const Array<double>& a_magnitudes, Index spare_rows) {
  if (provider == Provider::vendor)
    return multiply(context, unpacked(context, r), multiply(context, a, unpacked(context, p), provider), provider);
  return build_galerkin(context, {r.rows, p.width, a.width, 0, {}, {}, spare_rows}, r, a, p, a_magnitudes);
}

PackedProduct packed_galerkin_product(Context& context, const Csr& r, const Csr& a, const Csr& p,
                                      const Array<double>& a_magnitudes) {
  const Array<double> losses(context, r.rows);
  const RowPlan plan{r.rows, p.width, a.width, 0, {}, {}, 0, EntryForm::packed, losses};
  return {build_galerkin(context, plan, r, a, p, a_magnitudes), losses};
}

}  // namespace cairn
