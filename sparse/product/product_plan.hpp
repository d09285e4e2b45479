// Products that are taken again and again with new values. The symbolic work is done once, and kept in about a byte
// for each multiplication.
#pragma once

#include <variant>

#include "device/launch.hpp"
#include "sparse/product/product_plan_kernels.hpp"

namespace cairn {

class ProductPlan {
 public:
  ProductPlan() = default;
  // `product` is A B, and compact.
  ProductPlan(Context& context, const Csr& a, const Csr& b, const Csr& product);

  // The factors have the patterns of the first two, and b need have no columns.
  Csr multiply(Context& context, const Csr& a, const Csr& b) const;
  // It has no values.
  const Csr& pattern() const { return product_; }
  // For a product that only ever is the right factor of another plan.
  void drop_columns() { product_.columns = {}; }

 private:
  template <class Place>
  Array<Place> place_terms(Context& context, const Csr& a, const Csr& b, Count count) const;
  void place_in_fours(Context& context, const Csr& a, const Csr& b);
  template <class Place>
  void add_terms(Context& context, const Csr& a, const Csr& b, const Csr& c, const Array<Place>& places) const;
  void add_terms(Context& context, const Csr& a, const Csr& b, const Csr& c, const Array<FourPlaces>& places) const;

  Csr product_;
  Array<Index> first_units_;
  std::variant<Array<std::uint8_t>, Array<Index>, Array<FourPlaces>> places_;
  int lanes_ = 1;
  Index capacity_ = 0;
};

// R (A P) for one R and P.
class GalerkinPlan {
 public:
  GalerkinPlan(Context& context, const Csr& r, const Csr& a, const Csr& p);

  // Whether a matrix has the pattern of the first.
  bool fits(Context& context, const Csr& a);
  Csr multiply(Context& context, const Csr& a) const;
  const Csr& pattern() const { return outer_.pattern(); }

 private:
  Csr r_, a_pattern_, p_;
  ProductPlan inner_, outer_;
};

}  // namespace cairn
