// A hash table in a group's scratch that adds up one row's entries by column.
#pragma once

#include "device/atomic.hpp"
#include "device/numbers.hpp"
#include "sparse/row_sort.hpp"

namespace cairn {

// Lanes add in one of two ways, and either gives the same bits in every run:
//  - in turn: between two syncs no two lanes name the same column, and the sums are doubles;
//  - at once: any lane names any column at any time. The sums are then 64-bit fixed point, since integer addition does
//    not depend on order, with 60 bits below a bound on the row's magnitude.
enum class Adding { in_turn, at_once };

CAIRN_ANYWHERE constexpr std::size_t table_bytes(Index slots) { return slots * (sizeof(double) + sizeof(Index)); }

// A single lane keeps a row of up to so many slots as a plain list, which needs no clearing and no spare slots.
constexpr Index longest_list = 48;

template <class Group, Adding adding>
class RowTable {
 public:
  // Collective. `slots` is a multiple of 4. When adding at once, no sum's terms may exceed `bound` in total magnitude.
  CAIRN_KERNEL RowTable(Group lanes, unsigned char* memory, Index slots, double bound = 1)
      : lanes_(lanes),
        sums_(reinterpret_cast<double*>(memory)),
        columns_(reinterpret_cast<Index*>(sums_ + slots)),
        slots_(slots),
        exponent_(smaller(60 - exponent_of(bound), 1022)) {
    if (is_list()) return;
    auto* const quads = reinterpret_cast<Quad*>(memory);
    for (const Index k : lanes.share({0, slots / 4})) {
      quads[k] = quads[slots / 4 + k] = Quad{};
      quads[slots / 2 + k] = Quad{{vacant, vacant, vacant, vacant}};
    }
    lanes.sync();
  }

  // Once it is, adding is slow and of no use.
  CAIRN_KERNEL bool full() const { return full_; }

  // Adds factor * value, for a factor that has been through this.
  CAIRN_KERNEL double prepared(double factor) const { return fixed_point ? factor * power_of_two(exponent_) : factor; }

  CAIRN_KERNEL void add(Index column, double factor, double value) {
    if (is_list()) return add_to_list(column, factor * value);
    const Index slot = claim(column);
    if constexpr (fixed_point) {
      // Shared memory has no 64-bit atomic add, so the carry is passed by hand.
      const auto bits = static_cast<std::uint64_t>(llrint(factor * value));
      auto* const words = reinterpret_cast<std::uint32_t*>(sums_);
      const Index low_word = 2 * slot + swaps_words(slot);
      const std::uint32_t former = atomic_add(words + low_word, static_cast<std::uint32_t>(bits));
      atomic_add(words + (low_word ^ 1), static_cast<std::uint32_t>((bits + former) >> 32));
    } else {
      sums_[slot] += factor * value;
    }
  }

  // Collective when adding in turn.
  CAIRN_KERNEL void end_turn() const {
    if constexpr (adding == Adding::in_turn) lanes_.sync();
  }

  // Collective, and the table's last use. Moves the entries to its front, in no particular order. The count is
  // negative if the row has more columns than the table has slots.
  CAIRN_KERNEL Entries collect() {
    if (lanes_.any(full_)) return {columns_, sums_, -1};
    if (is_list()) return {columns_, sums_, listed_};
    lanes_.sync();
    Index count = 0;
    CAIRN_NO_UNROLL
    for (Index first = 0; first < slots_; first += lanes_.size()) {
      const Index slot = first + lanes_.rank();
      const Index column = slot < slots_ ? columns_[slot] : vacant;
      const double sum = column != vacant ? sum_at(slot) : 0;
      const Tally used = lanes_.count_before(column != vacant);
      lanes_.sync();
      if (column != vacant) {
        columns_[count + used.before] = column;
        sums_[count + used.before] = sum;
      }
      count += used.total;
    }
    lanes_.sync();
    return {columns_, sums_, count};
  }

 private:
  static constexpr Index vacant = -1;
  static constexpr bool fixed_point = Group::concurrent && adding == Adding::at_once;

  // Half of the slots keep their low word second, so that the low words use every bank.
  CAIRN_KERNEL static Index swaps_words(Index slot) { return slot >> 4 & 1; }

  CAIRN_KERNEL bool is_list() const { return !Group::concurrent && slots_ <= longest_list; }

  CAIRN_KERNEL void add_to_list(Index column, double value) {
    // From the back, so that what lies past the end cannot hide a match.
    Index place = listed_;
    CAIRN_NO_UNROLL
    for (Index first = (listed_ - 1) & ~3; first >= 0; first -= 4) {
      const Quad quad = *reinterpret_cast<const Quad*>(columns_ + first);
      CAIRN_UNROLL
      for (int k = 3; k >= 0; --k) place = quad.at[k] == column ? first + k : place;
    }
    if (place < listed_) {
      sums_[place] += value;
    } else if (listed_ < slots_) {
      columns_[listed_] = column;
      sums_[listed_++] = value;
    } else {
      full_ = true;
    }
  }

  CAIRN_KERNEL bool takes(Index slot, Index column) {
    Index found = vacant;
    if constexpr (Group::concurrent) {
      found = atomic_compare_swap(columns_ + slot, vacant, column);
    } else {
      found = columns_[slot];
      columns_[slot] = found == vacant ? column : found;
    }
    return found == column || found == vacant;
  }

  // If the table is full, it returns some other column's slot.
  CAIRN_KERNEL Index claim(Index column) {
    const Index home = scale_down(static_cast<std::uint32_t>(column) * 0x9e3779b1U, slots_);
    Index slot = home;
    CAIRN_NO_UNROLL
    while (!takes(slot, column)) {
      slot = (slot == 0 ? slots_ : slot) - 1;
      if (slot == home) {
        full_ = true;
        break;
      }
    }
    return slot;
  }

  CAIRN_KERNEL double sum_at(Index slot) const {
    if constexpr (fixed_point) {
      auto bits = bit_cast<std::uint64_t>(sums_[slot]);
      if (swaps_words(slot) != 0) bits = bits << 32 | bits >> 32;
      return static_cast<double>(static_cast<std::int64_t>(bits)) * power_of_two(-exponent_);
    } else {
      return sums_[slot];
    }
  }

  Group lanes_;
  double* sums_;
  Index* columns_;
  Index slots_;
  int exponent_;
  Index listed_ = 0;
  bool full_ = false;
};

// Adds `factor` times some entries of `matrix` to a table, and returns the sum of what it added.
template <class Table>
CAIRN_KERNEL double add_entries(Table& table, double factor, const CsrView& matrix, Range entries) {
  if (table.full()) return 0;
  const double prepared = table.prepared(factor);
  double sum = 0;
  for_each_entry(matrix, entries, [&](Index column, double value) {
    table.add(column, prepared, value);
    sum += value;
  });
  return factor * sum;
}

}  // namespace cairn
