// The solve phase's layout: sliced ELLPACK.
//
// A row is dealt to 2^parts_log2 slots, entry by entry, and 32 slots make a slice. A slice is stored in steps, each
// with one entry of every slot, so a warp reads whole lines of 32 words. Each slice takes the smallest form that fits:
//   narrow   a line for each step; a word is a 16-bit value above a 16-bit offset from the line's base column
//   wide     for each step a line of columns, then the values as Real
//   jagged   the number of entries; for each step a mask of the slots that have one; the entries as narrow words with
//            offsets from the slice's base column; and for each entry a byte with eight more bits of its offset
// The first two pad short slots with zeros. So do two more forms, each of which serves a whole matrix or none of it:
//   diagonals a line for two steps, which holds their 16-bit values; a step's columns count up from its own base
//   by_nodes three lines for each step, which hold the three columns of one node; the diagonal is a zero
#pragma once

#include "device/bits.hpp"

namespace cairn {

constexpr int slice_slots = 32;

enum class SliceForm { narrow, wide, jagged, by_nodes, diagonals };

// Each word is a float that is rounded to 24 bits, above a byte of the node's number. The coarse matrices come from the
// exact values, so this rounding would slow a solve only where the condition number is over about 1e11.
struct NodeEntries {
  static constexpr int entries = 3;
  static constexpr Index most_columns = entries << 24;

  std::uint32_t words[entries];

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

// The parts of a jagged slice.
template <class Word>
struct Jagged {
  using Byte = std::conditional_t<std::is_const_v<Word>, const std::uint8_t, std::uint8_t>;
  static constexpr Index largest_offset = 0xffffff;

  CAIRN_KERNEL Jagged(Word* start, Index steps, Index entries)
      : masks(start + 1), words(masks + steps), uppers(reinterpret_cast<Byte*>(words + entries)) {}
  CAIRN_KERNEL static Count lines(Count steps, Count entries) {
    return divide_up<Count>(1 + steps + entries + divide_up<Count>(entries, 4), slice_slots);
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

// Those of a word that holds two values.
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

using SlicedWidths = Lanes<1, 2, 4, 8, 32>;

// A lane whose row has been multiplied already.
template <class Real>
struct KnownProduct : SingleLane {
  CAIRN_KERNEL explicit KnownProduct(Real product) : value(product) {}
  Real value;
};

template <class Real, class Content>
struct SlicedView {
  static constexpr int wide_lines = lines_of_wide_step<Real>;

  const Slice* slices;
  const std::uint32_t* words;
  const Index* bases;  // one for each value that a word of a line holds
  int parts_log2;
  bool of_floats = false;                    // though Real is double: the slices are those of a matrix in floats
  const std::int16_t* remainders = nullptr;  // of each value of a word, if the couplings keep them

  CAIRN_KERNEL bool holds_floats() const { return std::is_same_v<Real, float> || of_floats; }

  // Collective. The sum of a_ij x_j, or of a_ij (x_j - centre), over a row. It is `refined` by the remainders.
  template <bool refined = false, class Group>
  CAIRN_KERNEL Real product(Group lanes, Index row, const Real* x, Real centre = 0) const {
    Real sum = 0;
    for (const int part : lanes.share({0, 1 << parts_log2})) {
      const Index slot = (row << parts_log2) + part;
      const Slice slice = slices[static_cast<std::uint32_t>(slot) / slice_slots];
      const int lane = slot & (slice_slots - 1);
      if (!holds_floats()) {
        sum += wide_product<double, false>(slice, lane, x, centre);
      } else if (slice.form() == SliceForm::wide) {
        sum += wide_product<float, refined>(slice, lane, x, centre);
      } else if (slice.form() == SliceForm::narrow) {
        sum += Content::unit * narrow_product<refined>(slice, lane, x, centre);
      } else if (slice.form() == SliceForm::jagged) {
        sum += Content::unit * jagged_product<refined>(slice, lane, x, centre);
      } else if (Content::differences && slice.form() == SliceForm::diagonals) {
        sum += product_by_diagonals<refined>(slice, lane, x, centre);
      } else {
        sum += product_by_nodes(slice, lane, x, centre);
      }
    }
    return lanes.sum(sum);
  }

  CAIRN_KERNEL Real product(KnownProduct<Real> known, Index /*row*/, const Real* /*x*/, Real /*centre*/ = 0) const {
    return known.value;
  }

  // Calls visit(column, value) for this lane's share of a row, and for some padding, whose values are 0.
  template <class Group, class Visit>
  CAIRN_KERNEL void for_each_entry(Group lanes, Index row, const Visit& visit) const {
    for (const int part : lanes.share({0, 1 << parts_log2})) {
      const Index slot = (row << parts_log2) + part;
      const Slice slice = slices[static_cast<std::uint32_t>(slot) / slice_slots];
      const int lane = slot & (slice_slots - 1);
      const auto visit_word = [&](std::uint32_t column, std::uint32_t word) {
        visit(static_cast<Index>(column), static_cast<Real>(Content::unit * Content::decode(word)));
      };
      const std::uint32_t* line = start(slice);
      if (!holds_floats()) {
        visit_wide<double>(slice, lane, visit);
      } else if (slice.form() == SliceForm::wide) {
        visit_wide<float>(slice, lane, visit);
      } else if (slice.form() == SliceForm::narrow) {
        for (Index step = 0; step < slice.steps(); ++step, line += slice_slots) {
          visit_word(bases[slice.first_line + step] + (line[lane] & 0xffffU), line[lane]);
        }
      } else if (Content::differences && slice.form() == SliceForm::diagonals) {
        for (Index step = 0; step < slice.steps(); ++step) {
          const std::uint32_t word = half_of(line[step / 2 * slice_slots + lane], step % 2);
          if (word != 0) visit_word(bases[2 * Count{slice.first_line} + step] + lane, word);
        }
      } else if (slice.form() == SliceForm::by_nodes) {
        for (Index step = 0; step < slice.steps(); ++step) {
          const NodeEntries node = node_at(line + lane, step);
          CAIRN_NO_UNROLL
          for (int k = 0; k < NodeEntries::entries; ++k) {
            const std::uint32_t word = line[(step * NodeEntries::entries + k) * slice_slots + lane];
            visit(node.first_column() + k, static_cast<Real>(NodeEntries{{word}}.value(0)));
          }
        }
      } else {
        const auto parts = jagged(slice);
        for (Index step = 0, before = 0; step < slice.steps() && (parts.masks[step] >> lane & 1) != 0; ++step) {
          const Index place = before + parts.place_in_step(parts.masks[step], lane);
          visit_word(bases[slice.first_line] + parts.offset(parts.words[place], parts.uppers[place]),
                     parts.words[place]);
          before += count_bits(parts.masks[step]);
        }
      }
    }
  }

  CAIRN_KERNEL const std::uint32_t* start(Slice slice) const { return words + Count{slice.first_line} * slice_slots; }
  CAIRN_KERNEL Jagged<const std::uint32_t> jagged(Slice slice) const {
    return {start(slice), slice.steps(), static_cast<Index>(*start(slice))};
  }

 private:
  // So many steps' loads go out together.
  static constexpr int batch = CAIRN_GPU_COMPILER ? (Content::differences ? 8 : 4) : 1;

  CAIRN_KERNEL static NodeEntries node_at(const std::uint32_t* word, Index step) {
    word += step * NodeEntries::entries * slice_slots;
    return {{word[0], word[slice_slots], word[2 * slice_slots]}};
  }

  CAIRN_KERNEL static Real operand(Real x, Real centre) { return Content::differences ? x - centre : x; }

  // One of a word's two values, in the place where a narrow word has its own.
  CAIRN_KERNEL static std::uint32_t half_of(std::uint32_t word, int half) {
    return half == 0 ? word & 0xffff0000U : word << 16;
  }

  template <bool refined>
  CAIRN_KERNEL int remainder_of(const std::uint32_t* word) const {
    return refined ? remainders[word - words] : 0;
  }

  CAIRN_KERNEL static float plus_remainder(float value, int remainder) {
    return bit_cast<float>(bit_cast<std::uint32_t>(value) + remainder);
  }
  CAIRN_KERNEL static double plus_remainder(double value, int /*none*/) { return value; }

  // Padding may name a column that does not exist.
  template <bool refined>
  CAIRN_KERNEL Real product_by_diagonals(Slice slice, int lane, const Real* x, Real centre) const {
    constexpr int lines = larger(batch / 2, 1);
    const std::uint32_t* word = start(slice) + lane;
    const Index* base = bases + 2 * Count{slice.first_line};
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = slice.steps(); left > 0; left -= 2 * lines, word += lines * slice_slots, base += 2 * lines) {
      std::uint32_t packed[lines];
      TwoRemainders rests[lines] = {};
      Index columns[2 * lines];
      CAIRN_UNROLL
      for (int b = 0; b < lines; ++b) {
        const bool present = 2 * b < left;
        packed[b] = present ? word[b * slice_slots] : 0;
        if (refined && present)
          rests[b] = reinterpret_cast<const TwoRemainders*>(remainders)[word + b * slice_slots - words];
        columns[2 * b] = present ? base[2 * b] + lane : 0;
        columns[2 * b + 1] = present ? base[2 * b + 1] + lane : 0;
      }
      CAIRN_UNROLL
      for (int k = 0; k < 2 * lines; ++k) {
        const std::uint32_t bits = half_of(packed[k / 2], k % 2);
        const float value = plus_remainder(Content::decode(bits), rests[k / 2].at[k % 2]);
        sum += value * operand(bits != 0 ? x[columns[k]] : centre, centre);
      }
    }
    return sum;
  }

  template <bool refined>
  CAIRN_KERNEL Real narrow_product(Slice slice, int lane, const Real* x, Real centre) const {
    const std::uint32_t* word = start(slice) + lane;
    const Index* base = bases + slice.first_line;
    Real sum = 0;
    for (Index left = slice.steps(); left > 0; left -= batch, word += batch * slice_slots, base += batch) {
      std::uint32_t packed[batch];
      std::uint32_t columns[batch];
      int rests[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        packed[b] = b < left ? word[b * slice_slots] : 0;
        rests[b] = b < left ? remainder_of<refined>(word + b * slice_slots) : 0;
        columns[b] = (b < left ? base[b] : 0) + (packed[b] & 0xffffU);
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        sum += plus_remainder(Content::decode(packed[b]), rests[b]) * operand(b < left ? x[columns[b]] : 0, centre);
      }
    }
    return sum;
  }

  template <bool refined>
  CAIRN_KERNEL Real jagged_product(Slice slice, int lane, const Real* x, Real centre) const {
    const auto parts = jagged(slice);
    const Real* const window = x + bases[slice.first_line];
    const std::uint32_t* mask = parts.masks;
    std::uint32_t before = 0;
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = slice.steps(); left > 0; left -= batch, mask += batch) {
      std::uint32_t packed[batch];
      std::uint32_t uppers[batch];
      std::uint32_t slots[batch];
      int rests[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) slots[b] = b < left ? mask[b] : 0;
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const std::uint32_t place = before + parts.place_in_step(slots[b], lane);
        const bool present = (slots[b] >> lane & 1) != 0;
        before += count_bits(slots[b]);
        packed[b] = present ? parts.words[place] : 0;
        uppers[b] = present ? parts.uppers[place] : 0;
        rests[b] = present ? remainder_of<refined>(parts.words + place) : 0;
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        sum += plus_remainder(Content::decode(packed[b]), rests[b]) *
               operand(window[parts.offset(packed[b], uppers[b])], centre);
      }
    }
    return sum;
  }

  CAIRN_KERNEL Real product_by_nodes(Slice slice, int lane, const Real* x, Real centre) const {
    constexpr int steps = Content::differences ? smaller(batch, 3) : smaller(batch, 2);
    const std::uint32_t* word = start(slice) + lane;
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (Index left = slice.steps(); left > 0; left -= steps, word += steps * NodeEntries::entries * slice_slots) {
      NodeEntries read[steps];
      CAIRN_UNROLL
      for (int b = 0; b < steps; ++b) read[b] = b < left ? node_at(word, b) : NodeEntries{};
      CAIRN_UNROLL
      for (int b = 0; b < steps; ++b) {
        const Real* const node = x + read[b].first_column();
        CAIRN_UNROLL
        for (int k = 0; k < NodeEntries::entries; ++k) sum += read[b].value(k) * operand(node[k], centre);
      }
    }
    return sum;
  }

  template <class Stored, class Visit>
  CAIRN_KERNEL void visit_wide(Slice slice, int lane, const Visit& visit) const {
    const std::uint32_t* line = start(slice);
    for (Index step = 0; step < slice.steps(); ++step, line += lines_of_wide_step<Stored> * slice_slots) {
      visit(static_cast<Index>(line[lane]),
            static_cast<Real>(reinterpret_cast<const Stored*>(line + slice_slots)[lane]));
    }
  }

  template <class Stored, bool refined>
  CAIRN_KERNEL Real wide_product(Slice slice, int lane, const Real* x, Real centre) const {
    constexpr int step_words = lines_of_wide_step<Stored> * slice_slots;
    constexpr int steps = smaller(batch, 4);
    const std::uint32_t* line = start(slice);
    Real sum = 0;
    for (Index left = slice.steps(); left > 0; left -= steps, line += steps * step_words) {
      std::uint32_t columns[steps];
      Stored values[steps];
      CAIRN_UNROLL
      for (int b = 0; b < steps; ++b) {
        columns[b] = b < left ? line[b * step_words + lane] : 0;
        values[b] = b < left ? reinterpret_cast<const Stored*>(line + b * step_words + slice_slots)[lane] : 0;
        if (b < left)
          values[b] = plus_remainder(values[b], remainder_of<refined>(line + b * step_words + slice_slots + lane));
      }
      CAIRN_UNROLL
      for (int b = 0; b < steps; ++b) sum += values[b] * operand(b < left ? x[columns[b]] : 0, centre);
    }
    return sum;
  }
};

// The one product that a kernel makes of each row.
template <class Real, class Content>
struct SlicedOperands {
  SlicedView<Real, Content> matrix;
  const Real* x;

  Real centre(Index row) const { return Content::differences ? x[row] : 0; }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/sliced/host/slice_product.hpp"
#endif
