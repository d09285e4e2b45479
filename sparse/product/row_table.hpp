// A hash table in a group's scratch that adds up one row's entries by column. A single lane may keep a short row as a
// plain list instead, which needs no clearing and no spare slots.
#pragma once

#include "device/convergence.hpp"
#include "device/numbers.hpp"
#include "sparse/row_sort.hpp"

namespace cairn {

// Lanes add in one of two ways, and either gives the same bits in every run:
//  - in turn: within a turn no two lanes name the same column, and the sums are doubles;
//  - at once: any lane names any column at any time. The sums are then 64-bit fixed point, since integer addition does
//    not depend on order, with 60 bits below a bound on the row's magnitude.
enum class Adding { in_turn, at_once };

CAIRN_ANYWHERE constexpr Index in_whole_quads(Index slots) { return (slots + 3) & ~3; }
CAIRN_ANYWHERE constexpr std::size_t table_bytes(Index slots) {
  return static_cast<std::uint32_t>(in_whole_quads(slots)) * (sizeof(double) + sizeof(Index));
}

// What a lane adds in one go, so that its loads and its searches overlap. Past `count` it is padded with zeros in
// columns that the row has anyway, or in column -1: searching for those is cheaper than branching around them.
struct Terms {
  static constexpr int size = 4;
  Index columns[size] = {};
  double values[size] = {};
  int count = 0;

  Terms() = default;
  // `factor` times the first of some entries. There is at least one.
  CAIRN_KERNEL Terms(double factor, const AnyCsrView& matrix, Range entries, RestOfDiagonal rest = {}) {
    if (matrix.packed()) {
      const PackedEntry* const words = matrix.words() + entries.first;
      read(entries, [&](int b, Index k, bool present) {
        const PackedEntry entry = words[k];
        columns[b] = entry.column;
        values[b] = factor * (present ? rest.value_of(entry) : 0);
      });
    } else {
      const Index* const from_columns = matrix.columns.first + entries.first;
      const double* const from_values = matrix.values.first + entries.first;
      read(entries, [&](int b, Index k, bool present) {
        columns[b] = from_columns[k];
        values[b] = factor * (present ? from_values[k] : 0);
      });
    }
  }

  // `factor` times a row of a matrix in fours, which takes a third of the loads.
  CAIRN_KERNEL static Terms of_four(double factor, const AnyCsrView& matrix, Index row) {
    Terms terms;
    if (matrix.packed()) {
      const PackedFour four = matrix.fours()[row];
      CAIRN_UNROLL
      for (int b = 0; b < size; ++b) {
        terms.columns[b] = four.at[b].column;
        terms.values[b] = factor * four.at[b].value();
        terms.count += four.has(b) ? 1 : 0;
      }
      return terms;
    }
    const Quad columns = reinterpret_cast<const Quad*>(matrix.columns.first)[row];
    const FourValues values = reinterpret_cast<const FourValues*>(matrix.values.first)[row];
    terms.count = matrix.ends[row] - 4 * row;
    CAIRN_UNROLL
    for (int b = 0; b < size; ++b) {
      terms.columns[b] = b < terms.count ? columns.at[b] : (terms.count > 0 ? columns.at[0] : -1);
      terms.values[b] = b < terms.count ? factor * values.at[b] : 0;
    }
    return terms;
  }

 private:
  template <class Take>
  CAIRN_KERNEL void read(Range entries, const Take& take) {
    CAIRN_UNROLL
    for (int b = 0; b < size; ++b) {
      const bool present = b == 0 || b * entries.stride < entries.size();
      take(b, present ? b * entries.stride : 0, present);
      count += present ? 1 : 0;
    }
  }
};

template <class Group, Adding adding>
class RowTable {
 public:
  // Collective. `slots` is prime, or a multiple of 4 for a list. When adding at once, no sum's terms may exceed `bound`
  // in total magnitude.
  CAIRN_KERNEL RowTable(Group lanes, unsigned char* memory, Index slots, double bound = 1)
      : lanes_(lanes),
        sums_(reinterpret_cast<double*>(memory)),
        columns_(reinterpret_cast<Index*>(sums_ + in_whole_quads(slots))),
        slots_(slots),
        scale_(power_of_two(smaller(60 - exponent_of(bound), 1022))) {
    if (is_list()) return;
    auto* const quads = reinterpret_cast<Quad*>(memory);
    const Index count = in_whole_quads(slots) / 4;
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, count})) {
      quads[k] = Quad{};
      quads[count + k] = Quad{};
      quads[2 * count + k] = Quad{{vacant, vacant, vacant, vacant}};
    }
    lanes.sync();
  }

  // The table then counts as full after a long search, which one that is nearly full would make again and again.
  // Whether that happens depends on the order of the lanes, so the row must come out the same from a larger table.
  CAIRN_KERNEL void give_up_early() { most_tries_ = smaller(slots_, 40 + slots_ / 64); }

  // Once it is, adding is slow and of no use.
  CAIRN_KERNEL bool full() const { return least_tries_left_ == 0; }

  CAIRN_KERNEL void add(const Terms& terms) {
    if (is_list()) return add_to_list(terms);
    std::uint32_t slots[Terms::size];
    claim(terms, slots);
    if (!full()) add_at(terms, slots);
  }

  // For all lanes of the warp at once (see rejoin_warp), of which some may have no terms. The table is no list.
  CAIRN_KERNEL void add_in_step(const Terms& terms) {
    std::uint32_t slots[Terms::size];
    if (terms.count > 0) claim(terms, slots);
    rejoin_warp(lanes_);
    if (terms.count > 0) add_at(terms, slots);
  }

  // Collective, and the table's last use. Moves the entries to its front, in no particular order. The count is
  // negative if the row has more columns than the table has slots.
  CAIRN_KERNEL Entries collect() {
    const bool overflowed = lanes_.any(full());
    const Index count = is_list() ? listed_ : move_to_front();
    return {columns_, sums_, overflowed ? -1 : count};
  }

 private:
  static constexpr Index vacant = -1;
  static constexpr bool fixed_point = Group::concurrent && adding == Adding::at_once;

  // Half of the slots keep their low word second, so that the low words use every bank.
  CAIRN_KERNEL static std::uint32_t swaps_words(std::uint32_t slot) { return slot >> 4 & 1; }

  CAIRN_KERNEL bool is_list() const { return !Group::concurrent && slots_ % 4 == 0; }

  // The terms' columns are distinct, so one search serves them all.
  CAIRN_KERNEL void add_to_list(const Terms& terms) {
    const Index known = listed_;
    Index places[Terms::size] = {known, known, known, known};
    // From the back, so that what lies past the end cannot hide a match.
    CAIRN_NO_UNROLL
    for (Index first = (known - 1) & ~3; first >= 0; first -= 4) {
      const Quad quad = *reinterpret_cast<const Quad*>(columns_ + first);
      CAIRN_UNROLL
      for (int b = 0; b < Terms::size; ++b) {
        CAIRN_UNROLL
        for (int k = 3; k >= 0; --k) places[b] = quad.at[k] == terms.columns[b] ? first + k : places[b];
      }
    }
    CAIRN_UNROLL
    for (int b = 0; b < Terms::size; ++b) {
      const bool fresh = places[b] >= known;
      const Index place = fresh ? listed_ : places[b];
      if (b < terms.count && place == slots_) least_tries_left_ = 0;
      if (b >= terms.count || place == slots_) continue;
      if (fresh) columns_[listed_++] = terms.columns[b];
      sums_[place] = terms.values[b] + (fresh ? 0 : sums_[place]);
    }
  }

  CAIRN_KERNEL bool takes(std::uint32_t slot, Index column) {
    Index found = vacant;
    if constexpr (Group::concurrent) {
      found = atomic_compare_swap(columns_ + slot, vacant, column);
    } else {
      found = columns_[slot];
      columns_[slot] = found == vacant ? column : found;
    }
    return (found == column) | (found == vacant);
  }

  // A warp waits for its longest search, so each column strides through the table in its own way, which makes long
  // searches rare. If the table is full, it gives some other column's slot.
  CAIRN_KERNEL void claim(const Terms& terms, std::uint32_t* slots) {
    std::uint32_t strides[Terms::size];
    CAIRN_UNROLL
    for (int b = 0; b < Terms::size; ++b) {
      const auto column = static_cast<std::uint32_t>(terms.columns[b]);
      slots[b] = scale_down(column * 0x9e3779b1U, slots_);
      strides[b] = ~static_cast<std::uint32_t>(scale_down(column * 0x85ebca6bU, slots_ - 1));  // backwards
    }
    Index tries = most_tries_;
    CAIRN_NO_UNROLL
    do {
      bool settled = true;
      CAIRN_UNROLL
      for (int b = 0; b < Terms::size; ++b) {
        const bool taken = takes(slots[b], terms.columns[b]);
        const std::uint32_t next = slots[b] + strides[b];
        slots[b] = taken ? slots[b] : smaller(next, next + slots_);
        settled &= taken;
      }
      if (settled) break;
    } while (--tries > 0);
    least_tries_left_ = smaller(least_tries_left_, tries);
  }

  CAIRN_KERNEL void add_at(const Terms& terms, const std::uint32_t* slots) {
    CAIRN_UNROLL
    for (int b = 0; b < Terms::size; ++b) {
      if (terms.values[b] != 0) add_at(slots[b], terms.values[b]);
    }
  }

  CAIRN_KERNEL void add_at(std::uint32_t slot, double value) {
    if constexpr (fixed_point) {
      // Shared memory has no 64-bit atomic add, so the carry is passed by hand.
      const auto bits = static_cast<std::uint64_t>(llrint(value * scale_));
      auto* const words = reinterpret_cast<std::uint32_t*>(sums_);
      const std::uint32_t low_word = 2 * slot + swaps_words(slot);
      const std::uint32_t former = atomic_add(words + low_word, static_cast<std::uint32_t>(bits));
      atomic_add(words + (low_word ^ 1), static_cast<std::uint32_t>((bits + former) >> 32));
    } else {
      sums_[slot] += value;
    }
  }

  // A lane takes four slots at a time.
  CAIRN_KERNEL Index move_to_front() {
    const double unit = power_of_two(-exponent_of(scale_));
    Index count = 0;
    lanes_.sync();
    CAIRN_NO_UNROLL
    for (Index start = 0; start < slots_; start += 4 * lanes_.size()) {
      const Index first = start + 4 * lanes_.rank();
      Quad columns{{vacant, vacant, vacant, vacant}};
      Quad words[2] = {};
      if (first < slots_) {
        columns = *reinterpret_cast<const Quad*>(columns_ + first);
        words[0] = *reinterpret_cast<const Quad*>(sums_ + first);
        words[1] = *reinterpret_cast<const Quad*>(sums_ + first + 2);
      }
      Index used = 0;
      CAIRN_UNROLL
      for (const Index column : columns.at) used += column != vacant ? 1 : 0;
      const Tally tally = lanes_.sum_before(used);
      lanes_.sync();
      Index place = count + tally.before;
      CAIRN_UNROLL
      for (int k = 0; k < 4; ++k) {
        if (columns.at[k] == vacant) continue;
        columns_[place] = columns.at[k];
        sums_[place++] = decode(words[k / 2].at[k % 2 * 2], words[k / 2].at[k % 2 * 2 + 1], first, unit);
      }
      count += tally.total;
    }
    lanes_.sync();
    return count;
  }

  CAIRN_KERNEL static double decode(std::uint32_t first_word, std::uint32_t second_word, Index slot, double unit) {
    const bool swapped = fixed_point && swaps_words(slot) != 0;
    const std::uint64_t bits =
        std::uint64_t{swapped ? first_word : second_word} << 32 | (swapped ? second_word : first_word);
    return fixed_point ? static_cast<double>(static_cast<std::int64_t>(bits)) * unit : bit_cast<double>(bits);
  }

  Group lanes_;
  double* sums_;
  Index* columns_;
  Index slots_;
  double scale_;
  Index listed_ = 0;
  Index most_tries_ = slots_;
  Index least_tries_left_ = 1;
};

// Adds `factor` times some entries of `matrix` to a table, and returns the sum of what it added.
template <class Table>
CAIRN_KERNEL double add_entries(Table& table, double factor, const AnyCsrView& matrix, Range entries) {
  double sum = 0;
  CAIRN_NO_UNROLL
  for (; entries.first < entries.last && !table.full(); entries.first += Terms::size * entries.stride) {
    const Terms terms(factor, matrix, entries);
    table.add(terms);
    CAIRN_UNROLL
    for (const double value : terms.values) sum += value;
  }
  return sum;
}

}  // namespace cairn
