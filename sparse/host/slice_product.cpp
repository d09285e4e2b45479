#include "sparse/host/slice_product.hpp"

#include "device/host/vectorised.hpp"

namespace cairn::host {
namespace {

// Gathers leave a core too few loads in flight to stream the matrix at the memory's speed by itself.
void prefetch_after(const std::uint32_t* line, int lines) {
  constexpr int distance = 16 * slice_slots, cache_line_words = 16;
  for (int word = 0; word < lines * slice_slots; word += cache_line_words) __builtin_prefetch(line + distance + word);
}

// They are in many steps of a stencil, which then need no gather.
bool offsets_are_consecutive(const std::uint32_t* line) {
  std::uint32_t differences = 0;
  for (int k = 0; k < slice_slots; ++k) differences |= line[k] ^ k;
  return (differences & 0xffffU) == 0;
}

template <class Real, class Content>
void add_jagged(const SlicedOperands<Real, Content>& operands, Slice slice, Index first, Real* sums) {
  const auto parts = operands.matrix.jagged(slice);
  const Real* const window = operands.x + operands.matrix.bases[slice.first_line];
  Index place = 0;
  for (Index step = 0; step < slice.steps(); ++step) {
    prefetch_after(parts.words + place, 1);
    for (std::uint32_t mask = parts.masks[step]; mask != 0; mask = without_lowest_bits(mask, 1), ++place) {
      const int k = lowest_bit(mask);
      const std::uint32_t word = parts.words[place];
      sums[k] += Content::decode(word) * (window[parts.offset(word, parts.uppers[place])] - operands.centre(first + k));
    }
  }
}

template <class Real, class Content>
void multiply(const SlicedOperands<Real, Content>& operands, Index first, Real* products) {
  const SlicedView<Real, Content>& matrix = operands.matrix;
  const Real* const x = operands.x;
  const Slice slice = matrix.slices[first / slice_slots];
  const std::uint32_t* line = matrix.start(slice);
  const auto steps_if = [&](SliceForm form) { return slice.form() == form ? slice.steps() : 0; };
  Real sums[slice_slots] = {};
  const auto add_step = [&](const auto& value, const auto& operand) {
    for (int k = 0; k < slice_slots; ++k) sums[k] += value(k) * (operand(k) - operands.centre(first + k));
  };
  for (Index step = 0; step < steps_if(SliceForm::narrow); ++step, line += slice_slots) {
    prefetch_after(line, 1);
    const Real* const window = x + matrix.bases[slice.first_line + step];
    const auto value = [&](int k) { return Content::decode(line[k]); };
    if (offsets_are_consecutive(line)) {
      add_step(value, [&](int k) { return window[k]; });
    } else {
      add_step(value, [&](int k) { return window[static_cast<Index>(line[k] & 0xffffU)]; });
    }
  }
  for (Index step = 0; step < steps_if(SliceForm::wide); ++step, line += matrix.wide_lines * slice_slots) {
    prefetch_after(line, matrix.wide_lines);
    const auto* const values = reinterpret_cast<const Real*>(line + slice_slots);
    add_step([&](int k) { return values[k]; }, [&](int k) { return x[static_cast<Index>(line[k])]; });
  }
  if (slice.form() == SliceForm::jagged) add_jagged(operands, slice, first, sums);
  const Real unit = slice.form() == SliceForm::wide ? 1 : Content::unit;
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
