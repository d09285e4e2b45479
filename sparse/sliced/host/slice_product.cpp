#include "sparse/sliced/host/slice_product.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "device/host/vectorised.hpp"

namespace cairn::host {
namespace {

// Gathers leave a core too few loads in flight to stream the matrix at the memory's speed by itself.
void prefetch_after(const std::uint32_t* line, int lines) {
  constexpr int distance = 16 * slice_slots, cache_line_words = 16;
  for (int word = 0; word < lines * slice_slots; word += cache_line_words) __builtin_prefetch(line + distance + word);
}

// Read by itself, an offset need not be taken out of a vector.
std::uint16_t offset_of(const std::uint32_t* word) {
  std::uint16_t offset = 0;
  std::memcpy(&offset, reinterpret_cast<const char*>(word) + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 2 : 0), 2);
  return offset;
}

// They are in many steps of a stencil, which then need no gather.
bool offsets_are_consecutive(const std::uint32_t* line) {
  if (offset_of(line + slice_slots - 1) - offset_of(line) != slice_slots - 1) return false;
  std::uint32_t differences = 0;
  for (int k = 0; k < slice_slots; ++k) differences |= (line[k] - k) ^ line[0];
  return (differences & 0xffffU) == 0;
}

// The sums of a slice's slots, in vector registers.
template <class Real, class Content>
class SliceSums {
 public:
  explicit SliceSums(const Real* centres) : centres_(centres) {}

  // Adds factors[k] times operand(k) to each slot k.
  template <class Operand>
  void add_step(const Real* factors, const Operand& operand) {
    CAIRN_UNROLL
    for (int pack = 0; pack < packs; ++pack) {
      Pack values, operands, centres{};
      std::memcpy(&values, factors + pack * pack_size, sizeof(Pack));
      gather(operands, operand, pack * pack_size, std::make_index_sequence<pack_size>());
      if (Content::differences) std::memcpy(&centres, centres_ + pack * pack_size, sizeof(Pack));
      sums_[pack] += values * (operands - centres);
    }
  }

  void store(Real unit, Real* products) const {
    CAIRN_UNROLL
    for (int pack = 0; pack < packs; ++pack) {
      const Pack scaled = unit * sums_[pack];
      std::memcpy(products + pack * pack_size, &scaled, sizeof(Pack));
    }
  }

 private:
  using Pack __attribute__((vector_size(32))) = Real;
  static constexpr int pack_size = sizeof(Pack) / sizeof(Real), packs = slice_slots / pack_size;

  template <class Operand, std::size_t... k>
  static void gather(Pack& pack, const Operand& operand, int first, std::index_sequence<k...> /*places*/) {
    pack = Pack{operand(first + k)...};
  }

  const Real* centres_;
  Pack sums_[packs] = {};
};

template <class Real, class Content>
void multiply_narrow(const SlicedOperands<Real, Content>& operands, Slice slice, const Real* centres, Real* products) {
  SliceSums<Real, Content> sums(centres);
  const std::uint32_t* line = operands.matrix.start(slice);
  for (Index step = 0; step < slice.steps(); ++step, line += slice_slots) {
    prefetch_after(line, 1);
    const Real* const window = operands.x + operands.matrix.bases[slice.first_line + step];
    Real values[slice_slots];
#pragma omp simd
    for (int k = 0; k < slice_slots; ++k) values[k] = Content::decode(line[k]);
    if (offsets_are_consecutive(line)) {
      sums.add_step(values, [run = window + offset_of(line)](int k) { return run[k]; });
    } else {
      sums.add_step(values, [&](int k) { return window[offset_of(line + k)]; });
    }
  }
  sums.store(Content::unit, products);
}

template <class Stored, class Real, class Content>
void multiply_wide(const SlicedOperands<Real, Content>& operands, Slice slice, const Real* centres, Real* products) {
  constexpr int lines = lines_of_wide_step<Stored>;
  SliceSums<Real, Content> sums(centres);
  const std::uint32_t* line = operands.matrix.start(slice);
  for (Index step = 0; step < slice.steps(); ++step, line += lines * slice_slots) {
    prefetch_after(line, lines);
    const auto* const values = reinterpret_cast<const Stored*>(line + slice_slots);
    const auto operand = [&](int k) { return operands.x[line[k]]; };
    if constexpr (std::is_same_v<Stored, Real>) {
      sums.add_step(values, operand);
    } else {
      Real widened[slice_slots];
      std::copy_n(values, slice_slots, widened);
      sums.add_step(widened, operand);
    }
  }
  sums.store(1, products);
}

template <class Real, class Content>
void multiply_jagged(const SlicedOperands<Real, Content>& operands, Slice slice, const Real* centres, Real* products) {
  const auto parts = operands.matrix.jagged(slice);
  const Real* const window = operands.x + operands.matrix.start(slice)[1];
  Real sums[slice_slots] = {};
  Count place = 0;
  for (Index turn = 0; 2 * turn < slice.steps(); ++turn) {
    prefetch_after(parts.words + place, 2);
    for (std::uint32_t mask = parts.masks[turn]; mask != 0; mask = without_lowest_bits(mask, 1)) {
      const int k = lowest_bit(mask);
      const Real centre = Content::differences ? centres[k] : 0;
      for (const Count last = place + 2; place < last; ++place) {
        const std::uint32_t word = parts.words[place];
        sums[k] += Content::decode(word) * (window[parts.offset(word, parts.uppers[place])] - centre);
      }
    }
  }
  for (int k = 0; k < slice_slots; ++k) products[k] = Content::unit * sums[k];
}

template <class Real, class Content>
void multiply_slots(const SlicedOperands<Real, Content>& operands, Slice slice, const Real* centres, Real* products) {
  if (!operands.matrix.holds_floats()) {
    multiply_wide<Real>(operands, slice, centres, products);
  } else if (slice.form() == SliceForm::wide) {
    multiply_wide<float>(operands, slice, centres, products);
  } else if (slice.form() == SliceForm::narrow) {
    multiply_narrow(operands, slice, centres, products);
  } else {
    multiply_jagged(operands, slice, centres, products);
  }
}

template <class Real, class Content>
void multiply_in_parts(const SlicedOperands<Real, Content>& operands, Index first, Real* products) {
  const int parts_log2 = operands.matrix.parts_log2;
  const Slice* slice = operands.matrix.slices + (first / slice_slots << parts_log2);
  std::fill_n(products, slice_slots, 0);
  for (int row = 0; row < slice_slots; row += slice_slots >> parts_log2, ++slice) {
    if (slice->steps() == 0) continue;
    Real centres[slice_slots], sums[slice_slots];
    for (int k = 0; k < slice_slots; ++k) centres[k] = operands.centre(first + row + (k >> parts_log2));
    multiply_slots(operands, *slice, centres, sums);
    for (int k = 0; k < slice_slots; ++k) products[row + (k >> parts_log2)] += sums[k];
  }
}

template <class Real, class Content>
void multiply(const SlicedOperands<Real, Content>& operands, Index first, Real* products) {
  if (operands.matrix.parts_log2 > 0) return multiply_in_parts(operands, first, products);
  const Real* const centres = Content::differences ? operands.x + first : nullptr;
  multiply_slots(operands, operands.matrix.slices[first / slice_slots], centres, products);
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
