// The solve phase's layout: sliced ELLPACK.
//
// A row is dealt to 2^parts_log2 slots, entry by entry, and 32 slots make a slice. A slice is stored in steps, each
// with one entry of every slot, so a warp reads whole lines of 32 words. Each slice takes the smallest form that fits:
//   narrow   a line for each step; a word is a 16-bit value above a 16-bit offset from the line's base column
//   wide     for each step a line of columns, then the values as Real
//   jagged   a head; for each two steps a mask of the slots that have entries; those slots' pairs of narrow words, with
//            offsets from the slice's base column; and for each word a byte with eight more bits of its offset
// All pad with zeros, though the last only to whole pairs. So does one more form, which serves a whole matrix or none
// of it:
//   by_nodes three lines for each step, which hold the three columns of one node; the diagonal is a zero
#pragma once

#include "device/bits.hpp"

namespace cairn {

constexpr int slice_slots = 32;

enum class SliceForm { narrow, wide, jagged, by_nodes };

// Each word is a float that is rounded to 24 bits, above a byte of the node's number. The coarse matrices come from the
// exact values, so this rounding would slow a solve only where the condition number is over about 1e11.
struct NodeEntries {
  static constexpr int entries = 3;
  static constexpr Index most_columns = entries << 24;

  std::uint32_t words[entries];

  // From a slot's word in the first of the three lines.
  CAIRN_KERNEL static NodeEntries at(const std::uint32_t* word) {
    return {{word[0], word[slice_slots], word[2 * slice_slots]}};
  }
  CAIRN_KERNEL Index first_column() const {
    return entries * static_cast<Index>((words[0] & 0xffU) | (words[1] & 0xffU) << 8 | (words[2] & 0xffU) << 16);
  }
  CAIRN_KERNEL float value(int k) const { return bit_cast<float>(words[k] & ~0xffU); }
  CAIRN_KERNEL static std::uint32_t encode(Index node, int k, double value) {
    const auto bits = bit_cast<std::uint32_t>(static_cast<float>(value));
    return ((bits + 0x7fU + (bits >> 8 & 1)) & ~0xffU) | (node >> 8 * k & 0xff);
  }
};

struct alignas(8) Slice {
  Index first_line;
  std::uint32_t steps_and_form;

  CAIRN_KERNEL Index steps() const { return static_cast<Index>(steps_and_form >> 3); }
  CAIRN_KERNEL SliceForm form() const { return static_cast<SliceForm>(steps_and_form & 7); }
  CAIRN_KERNEL void set(Index steps, SliceForm form) {
    steps_and_form = static_cast<std::uint32_t>(steps) << 3 | static_cast<std::uint32_t>(form);
  }
};

// Two words that are read as one.
struct __attribute__((aligned(8), may_alias)) TwoWords {
  std::uint32_t at[2];
};

// The parts of a jagged slice. Finding a slot's place costs more instructions than its entry does, hence the pairs.
template <class Word>
struct Jagged {
  using Byte = std::conditional_t<std::is_const_v<Word>, const std::uint8_t, std::uint8_t>;
  static constexpr Index largest_offset = 0xffffff;
  // The head holds the number of pairs and the base column. The masks are padded with zeros to whole quads.
  static constexpr int head_words = 4;

  CAIRN_KERNEL Jagged(Word* start, Index steps, Index pairs)
      : masks(start + head_words),
        words(masks + count_masks(steps)),
        uppers(reinterpret_cast<Byte*>(words + 2 * Count{pairs})) {}
  CAIRN_KERNEL static Index count_masks(Index steps) { return (steps + 7) >> 3 << 2; }
  CAIRN_KERNEL static Count lines(Index steps, Count pairs) {
    return divide_up<Count>(head_words + count_masks(steps) + 2 * pairs + divide_up<Count>(pairs, 2), slice_slots);
  }

  CAIRN_KERNEL static Index place_in_step(std::uint32_t mask, int lane) { return count_bits(mask & ~(~0U << lane)); }
  CAIRN_KERNEL static std::uint32_t offset(std::uint32_t word, std::uint32_t upper) {
    return upper << 16 | (word & 0xffffU);
  }

  Word *masks, *words;
  Byte* uppers;
};

// The off-diagonal entries of a level's matrix, applied as  s_i x_i + sum of a_ij (x_j - x_i)  with the exact row sum
// s_i. Rounding a_ij to bfloat16 then changes each edge's energy by 0.4% at most, and that of a constant not at all.
struct Couplings {
  static constexpr bool differences = true;

  CAIRN_KERNEL static bool holds(double /*value*/) { return true; }
  template <class Real>
  CAIRN_KERNEL static std::uint32_t encode(Real value) {
    const auto bits = bit_cast<std::uint32_t>(static_cast<float>(value));
    return (bits + 0x7fffU + (bits >> 16 & 1)) & 0xffff0000U;
  }
  CAIRN_KERNEL static float decode(std::uint32_t word) { return bit_cast<float>(word & 0xffff0000U); }
  static constexpr float unit = 1;

  // What encode() drops of a float, in units of its last place.
  template <class Real>
  CAIRN_KERNEL static std::int16_t remainder(Real value) {
    const auto dropped = static_cast<std::int32_t>(bit_cast<std::uint32_t>(static_cast<float>(value)) - encode(value));
    return static_cast<std::int16_t>(smaller(dropped, 0x7fff));
  }
};

CAIRN_KERNEL float plus_remainder(float value, int remainder) {
  return bit_cast<float>(bit_cast<std::uint32_t>(value) + remainder);
}

// The remainders of a pair of words.
struct __attribute__((aligned(4), may_alias)) TwoRemainders {
  std::int16_t at[2];
};

// Interpolation weights. They are narrow only where they are multiples of `unit`, so nothing is rounded here.
struct Weights {
  static constexpr bool differences = false;
  static constexpr float unit = 0x1p-14F;

  CAIRN_KERNEL static bool holds(double value) { return fabs(value) < 2 && rint(value / unit) == value / unit; }
  CAIRN_KERNEL static std::uint32_t encode(double value) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(value / unit)) << 16;
  }
  CAIRN_KERNEL static float decode(std::uint32_t word) {
    return static_cast<float>(static_cast<std::int32_t>(word) >> 16);
  }
};

template <class Stored>
constexpr int lines_of_wide_step = 1 + sizeof(Stored) / 4;

}  // namespace cairn
