#include "sparse/host/slice_product.hpp"

#include "device/host/vectorised.hpp"

namespace cairn::host {
namespace {

// Gathers leave a core too few loads in flight to stream the matrix at the memory's speed by itself.
void prefetch_after(const std::uint32_t* line, int lines) {
  constexpr int distance = 16 * slice_slots, cache_line_words = 16;
  for (int word = 0; word < lines * slice_slots; word += cache_line_words) __builtin_prefetch(line + distance + word);
}

template <class Real, class Content>
void multiply(const SlicedOperands<Real, Content>& operands, Index first, Real* products) {
  const auto& [matrix, x] = operands;
  const Slice slice = matrix.slices[first / slice_slots];
  const std::uint32_t* line = matrix.words + Count{slice.first_line} * slice_slots;
  Real sums[slice_slots] = {};
  for (Index step = 0; step < slice.signed_steps; ++step, line += slice_slots) {
    prefetch_after(line, 1);
    const Real* const window = x + matrix.bases[slice.first_line + step];
    std::uint32_t scattered = 0;
    for (int k = 0; k < slice_slots; ++k) scattered |= line[k] ^ k;
    if ((scattered & 0xffffU) == 0) {  // as in most steps of a stencil
      for (int k = 0; k < slice_slots; ++k)
        sums[k] += Content::decode(line[k]) * (window[k] - operands.centre(first + k));
    } else {
      for (int k = 0; k < slice_slots; ++k) {
        sums[k] +=
            Content::decode(line[k]) * (window[static_cast<Index>(line[k] & 0xffffU)] - operands.centre(first + k));
      }
    }
  }
  for (Index step = 0; step < -slice.signed_steps; ++step, line += matrix.wide_lines * slice_slots) {
    prefetch_after(line, matrix.wide_lines);
    const auto* const values = reinterpret_cast<const Real*>(line + slice_slots);
    for (int k = 0; k < slice_slots; ++k)
      sums[k] += values[k] * (x[static_cast<Index>(line[k])] - operands.centre(first + k));
  }
  const Real unit = slice.signed_steps > 0 ? Content::unit : 1;
  for (int k = 0; k < slice_slots; ++k) products[k] = unit * sums[k];
}

}  // namespace

CAIRN_VECTORISED void multiply_slice(const SlicedOperands<float, Couplings>& operands, Index first, float* products) {
  multiply(operands, first, products);
}
CAIRN_VECTORISED void multiply_slice(const SlicedOperands<float, Weights>& operands, Index first, float* products) {
  multiply(operands, first, products);
}
CAIRN_VECTORISED void multiply_slice(const SlicedOperands<double, Couplings>& operands, Index first, double* products) {
  multiply(operands, first, products);
}
CAIRN_VECTORISED void multiply_slice(const SlicedOperands<double, Weights>& operands, Index first, double* products) {
  multiply(operands, first, products);
}

}  // namespace cairn::host
