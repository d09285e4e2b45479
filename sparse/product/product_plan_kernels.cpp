#include "sparse/product/product_plan_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountTerms, PlaceTerms<std::uint8_t>, PlaceTerms<Index>, AddPlacedTerms<std::uint8_t>,
                  AddPlacedTerms<Index>, PlaceFourTerms, AddFourPlacedTerms, ComparePatterns>
    product_plan_kernels;
}
