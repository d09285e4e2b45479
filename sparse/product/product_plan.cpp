#include "sparse/product/product_plan.hpp"

#include "device/scan.hpp"
#include "sparse/csr_kernels.hpp"
#include "sparse/product/product.hpp"

namespace cairn {
namespace {

Csr without_values(Csr matrix) {
  matrix.values = {};
  return matrix;
}

}  // namespace

ProductPlan::ProductPlan(Context& context, const Csr& a, const Csr& b, const Csr& product)
    : product_(without_values(product)), first_units_(context, a.rows) {
  if (a.rows == 0) return;

  const TermCensus census = reduce(context, a.rows, CountTerms{a.view(), b.view(), product_.view(), first_units_},
                                   lanes_for(a.mean_length(), 4));
  if (context.limits().has_warps() && census.longest_of_b.value <= FourPlaces::size &&
      census.longest_of_c.value <= FourPlaces::none) {
    capacity_ = census.longest_of_c.value;
    place_in_fours(context, a, b);
    return;
  }
  const Count terms = places_in_unit * checked_index(census.units, "groups of terms in a product to refresh");
  exclusive_scan(context, first_units_, a.rows);
  if (census.longest_of_c.value <= UINT8_MAX + 1) {
    places_ = place_terms<std::uint8_t>(context, a, b, terms);
  } else {
    places_ = place_terms<Index>(context, a, b, terms);
  }
  lanes_ = lanes_for(smaller<double>(census.longest_of_b.value, 1.4 * b.mean_length()), 2).lanes;
  capacity_ = static_cast<Index>(smaller<double>(census.longest_of_c.value, 2 * product_.mean_length() + 8));
}

template <class Place>
Array<Place> ProductPlan::place_terms(Context& context, const Csr& a, const Csr& b, Count count) const {
  const Array<Place> places(context, count);
  launch(context, a.rows, PlaceTerms<Place>{a.view(), b.view(), product_.view(), first_units_, places},
         lanes_for(b.mean_length(), 1));
  return places;
}

void ProductPlan::place_in_fours(Context& context, const Csr& a, const Csr& b) {
  launch(context, a.rows, MeasureRows{a.view(), first_units_});
  exclusive_scan(context, first_units_, a.rows);
  const Array<FourPlaces> places(context, a.nonzeros);
  launch(context, a.rows, PlaceFourTerms{a.view(), b.view(), product_.view(), first_units_, places},
         lanes_for(a.mean_length(), 8));
  places_ = places;
}

template <class Place>
void ProductPlan::add_terms(Context& context, const Csr& a, const Csr& b, const Csr& c,
                            const Array<Place>& places) const {
  launch(context, a.rows, AddPlacedTerms<Place>{a.view(), b.view(), c.view(), first_units_, places, capacity_},
         {lanes_, capacity_ * sizeof(double)});
}

void ProductPlan::add_terms(Context& context, const Csr& a, const Csr& b, const Csr& c,
                            const Array<FourPlaces>& places) const {
  launch(context, a.rows, AddFourPlacedTerms{a.view(), b.view(), c.view(), first_units_, places, b.in_fours},
         {FourPlaces::size, capacity_ * sizeof(double)});
}

Csr ProductPlan::multiply(Context& context, const Csr& a, const Csr& b) const {
  Csr c = product_;
  c.values = Array<double>(context, c.nonzeros);
  std::visit([&](const auto& places) { add_terms(context, a, b, c, places); }, places_);
  return c;
}

GalerkinPlan::GalerkinPlan(Context& context, const Csr& r, const Csr& a, const Csr& p)
    : r_(r), a_pattern_(without_values(a)), p_(p) {
  const Csr ap = compacted(context, cairn::multiply(context, a, p));
  inner_ = ProductPlan(context, a, p, ap);
  outer_ = ProductPlan(context, r, ap, compacted(context, cairn::multiply(context, r, ap)));
  inner_.drop_columns();
}

bool GalerkinPlan::fits(Context& context, const Csr& a) {
  const Csr& known = a_pattern_;
  if (a.rows != known.rows || a.width != known.width || a.nonzeros != known.nonzeros) return false;
  if (a.columns.data() == known.columns.data() && a.starts.data() == known.starts.data()) return true;
  if (reduce(context, a.rows, ComparePatterns{a.view(), known.view()}, lanes_for(a.mean_length(), 4)) > 0) return false;
  a_pattern_ = without_values(a);  // the next may well share these arrays
  return true;
}

Csr GalerkinPlan::multiply(Context& context, const Csr& a) const {
  return outer_.multiply(context, r_, inner_.multiply(context, a, p_));
}

}  // namespace cairn
