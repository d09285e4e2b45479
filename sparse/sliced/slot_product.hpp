// One slot's part of a product, in each form of slice. On a GPU these loops are bound by their instructions, so they
// test as little as they can: a step past the end multiplies a zero by an x that exists.
#pragma once

#include "device/loads.hpp"
#include "sparse/sliced/slice.hpp"

namespace cairn {

// The sum of a_ij x_j, or of a_ij (x_j - centre). It is `refined` by the remainders. The loads of `batch` steps
// go out together.
template <class Real, class Content, bool refined, int batch>
struct SlotProduct {
  const std::uint32_t* start;
  Index steps;
  int lane;
  const Real* x;
  Real centre;

  // Here and below, the other pointers are the slice's own.
  CAIRN_KERNEL Real narrow(const Index* bases, const std::int16_t* remainders) const {
    const std::uint32_t* word = settled(start + lane);
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = steps; left > 0; left -= batch) {
      std::uint32_t packed[batch];
      std::uint32_t columns[batch];
      int rests[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const bool present = b == 0 || b < left;
        packed[b] = present ? word[b * slice_slots] : 0;
        rests[b] = refined && present ? remainders[b * slice_slots + lane] : 0;
        columns[b] = (present ? bases[b] : 0) + (packed[b] & 0xffffU);
      }
      send_loads();
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) sum += term(packed[b], rests[b], x[columns[b]]);
      word += batch * slice_slots;
      bases += batch;
      if (refined) remainders += batch * slice_slots;
    }
    return Content::unit * sum;
  }

  CAIRN_KERNEL Real jagged(const std::int16_t* remainders) const {
    constexpr int pairs = larger(batch / 2, 1);
    struct __attribute__((aligned(4 * pairs), may_alias)) Masks {
      std::uint32_t at[pairs];
    };
    using TwoUppers __attribute__((may_alias)) = std::uint16_t;
    const TwoWords head = *reinterpret_cast<const TwoWords*>(start);
    const Jagged<const std::uint32_t> parts(start, steps, static_cast<Index>(head.at[0]));
    const Real* const window = settled(x + head.at[1]);
    const auto* const words = settled(reinterpret_cast<const TwoWords*>(parts.words));
    const auto* const uppers = settled(reinterpret_cast<const TwoUppers*>(parts.uppers));
    const auto* const kept = refined ? settled(as_twos(remainders + (parts.words - start))) : nullptr;
    const auto* masks = reinterpret_cast<const Masks*>(parts.masks);
    std::uint32_t before = 0;
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = steps; left > 0; left -= 2 * pairs) {
      const Masks slots = *masks++;
      TwoWords packed[pairs] = {};
      std::uint32_t high[pairs] = {};
      std::uint32_t rests[pairs] = {};
      CAIRN_UNROLL
      for (int b = 0; b < pairs; ++b) {
        const std::uint32_t place = before + parts.place_in_step(slots.at[b], lane);
        before += count_bits(slots.at[b]);
        if ((slots.at[b] & 1U << lane) == 0) continue;
        packed[b] = words[place];
        high[b] = uppers[place];
        if (refined) rests[b] = kept[place];
      }
      send_loads();
      CAIRN_UNROLL
      for (int k = 0; k < 2 * pairs; ++k) {
        const std::uint32_t word = packed[k / 2].at[k % 2];
        sum += term(word, remainder_in(rests[k / 2], k % 2), window[offset_of(word, high[k / 2], k % 2)]);
      }
    }
    return Content::unit * sum;
  }

  CAIRN_KERNEL Real by_nodes() const {
    constexpr int nodes = Content::differences ? smaller(batch, 3) : smaller(batch, 2);
    constexpr int step_words = NodeEntries::entries * slice_slots;
    const std::uint32_t* word = settled(start + lane);
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = steps; left > 0; left -= nodes, word += nodes * step_words) {
      NodeEntries read[nodes];
      CAIRN_UNROLL
      for (int b = 0; b < nodes; ++b)
        read[b] = b == 0 || b < left ? NodeEntries::at(word + b * step_words) : NodeEntries{};
      CAIRN_UNROLL
      for (int b = 0; b < nodes; ++b) {
        const Real* const node = x + read[b].first_column();
        CAIRN_UNROLL
        for (int k = 0; k < NodeEntries::entries; ++k) sum += read[b].value(k) * operand(node[k]);
      }
    }
    return sum;
  }

  template <class Stored>
  CAIRN_KERNEL Real wide(const std::int16_t* remainders) const {
    constexpr int step_words = lines_of_wide_step<Stored> * slice_slots;
    constexpr int lines = smaller(batch, 4);
    const std::uint32_t* line = start;
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = steps; left > 0; left -= lines, line += lines * step_words) {
      std::uint32_t columns[lines] = {};
      Stored values[lines] = {};
      CAIRN_UNROLL
      for (int b = 0; b < lines; ++b) {
        if (b > 0 && b >= left) continue;
        const std::uint32_t* const stored = line + b * step_words + slice_slots;
        columns[b] = line[b * step_words + lane];
        values[b] = reinterpret_cast<const Stored*>(stored)[lane];
        if constexpr (refined && std::is_same_v<Stored, float>) {
          values[b] = plus_remainder(values[b], remainders[stored - start + lane]);
        }
      }
      send_loads();
      CAIRN_UNROLL
      for (int b = 0; b < lines; ++b) sum += values[b] * operand(x[columns[b]]);
    }
    return sum;
  }

 private:
  using Two __attribute__((may_alias)) = std::uint32_t;

  CAIRN_KERNEL static const Two* as_twos(const std::int16_t* remainders) {
    return reinterpret_cast<const Two*>(remainders);
  }
  CAIRN_KERNEL static int remainder_in(std::uint32_t two, int which) { return bit_cast<TwoRemainders>(two).at[which]; }

  CAIRN_KERNEL static std::uint32_t offset_of(std::uint32_t word, std::uint32_t two_uppers, int which) {
#if defined(__CUDA_ARCH__)
    return __byte_perm(word, two_uppers, which == 0 ? 0x6410 : 0x6510);
#else
    struct Bytes {
      std::uint8_t at[2];
    };
    return Jagged<std::uint32_t>::offset(word, bit_cast<Bytes>(static_cast<std::uint16_t>(two_uppers)).at[which]);
#endif
  }

  CAIRN_KERNEL Real operand(Real value) const { return Content::differences ? value - centre : value; }
  CAIRN_KERNEL Real term(std::uint32_t word, int remainder, Real value) const {
    return plus_remainder(Content::decode(word), remainder) * operand(value);
  }
};

}  // namespace cairn
