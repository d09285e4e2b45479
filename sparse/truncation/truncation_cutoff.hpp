// Finds the cutoff that just the kept entries of a row clear. It reads a row's values, and its columns only to settle a
// tie.
#pragma once

#include "sparse/row_sort.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// An entry is kept if it outranks one of this magnitude and place.
struct Cutoff {
  static constexpr Index no_tie = INT32_MAX;

  double magnitude;
  Index place = no_tie;
};

// The magnitudes of a row that a group sweeps several times. Each lane holds its first `depth` in registers, and loads
// the others anew in each sweep, `tail_depth` at once.
template <int depth, class Group, int tail_depth = 1>
class Magnitudes {
 public:
  CAIRN_KERNEL Magnitudes(Group lanes, Entries row) : lanes_(lanes), row_(row), first_tile_(load<depth>(0)) {}

  // Past the row's end it visits -1, which is below every cutoff.
  template <class Visit>
  CAIRN_KERNEL void for_each(Visit visit) const {
    first_tile_.for_each(visit);
    CAIRN_NO_UNROLL
    for (const Index first : Range{depth * lanes_.size(), row_.count, tail_depth * lanes_.size()}) {
      load<tail_depth>(first).for_each(visit);
    }
  }

  // The calls below are collective.
  CAIRN_KERNEL double largest() const {
    double most = 0;
    for_each([&](double magnitude) { most = larger(most, magnitude); });
    return lanes_.max(most);
  }

  CAIRN_KERNEL Index count_reaching(double cutoff) const {
    Index count = 0;
    for_each([&](double magnitude) {
      if (magnitude >= cutoff) ++count;
    });
    return lanes_.sum(count);
  }

  // The cutoff that `wanted` entries clear, where more than that reach `low` and fewer lie above `high`. It bisects on
  // the bits of the magnitudes, which ascend as the magnitudes do: about log2(length) sweeps, and never more than 64.
  CAIRN_KERNEL Cutoff bisect(double low, double high, Index wanted, ColumnOrder order, bool expect_tie) const {
    for (int step = expect_tie || low == 0 ? 0 : 1; low < high; ++step) {
      if (step % 10 == 0) {
        narrow(low, high);
        continue;
      }
      const auto high_bits = bit_cast<std::int64_t>(high);
      const std::int64_t middle = high_bits - (high_bits - bit_cast<std::int64_t>(low)) / 2;
      const Index reaching = count_reaching(bit_cast<double>(middle));
      if (reaching == wanted) return {bit_cast<double>(middle)};
      if (reaching > wanted) {
        low = bit_cast<double>(middle);
      } else {
        high = bit_cast<double>(middle - 1);
      }
    }
    return settle_tie(high, wanted - count_reaching(bit_cast<double>(bit_cast<std::int64_t>(high) + 1)), order);
  }

 private:
  template <int size>
  struct Tile {
    double magnitudes[size];

    template <class Visit>
    CAIRN_KERNEL void for_each(Visit& visit) const {
      CAIRN_UNROLL
      for (int i = 0; i < size; ++i) visit(magnitudes[i]);
    }
  };

  // No loaded value is used under a condition, so no load waits for the one before it.
  template <int size>
  CAIRN_KERNEL Tile<size> load(Index first) const {
    Tile<size> tile;
    const double* const values = row_.values + first + lanes_.rank();
    const Index left = row_.count - first - lanes_.rank();
    CAIRN_UNROLL
    for (int i = 0; i < size; ++i) {
      const bool present = i * lanes_.size() < left;
      tile.magnitudes[i] = fabs(present ? values[i * lanes_.size()] : 0) - (present ? 0 : 1);
    }
    return tile;
  }

  // Moves both bounds in to magnitudes that occur. This skips unused exponents, and ends the search early at a tie.
  CAIRN_KERNEL void narrow(double& low, double& high) const {
    double least = high;
    double most = 0;
    for_each([&](double magnitude) {
      if (magnitude >= low && magnitude <= high) {
        least = smaller(least, magnitude);
        most = larger(most, magnitude);
      }
    });
    low = lanes_.min(least);
    high = lanes_.max(most);
  }

  // The cutoff that lets only the first `wanted` entries of this magnitude through, by global column. That is their
  // order in the row, except that ghosts below the owned columns go first.
  CAIRN_KERNEL Cutoff settle_tie(double magnitude, Index wanted, ColumnOrder order) const {
    Index last_place = 0;
    for (int below = order.ghosts_below > 0 ? 1 : 0; below >= 0; --below) {
      for (Index first = 0; first < row_.count && wanted > 0; first += lanes_.size()) {
        const Index k = first + lanes_.rank();
        const bool equal = k < row_.count && fabs(row_.values[k]) == magnitude;
        const Index place = equal ? order(row_.columns[k]) : 0;
        const bool in_turn = equal && (place < order.ghosts_below) == (below == 1);
        const Tally tally = lanes_.count_before(in_turn);
        if (in_turn && tally.before + 1 == wanted) last_place = place;
        wanted -= tally.total;
      }
    }
    return {magnitude, lanes_.max(last_place) + 1};
  }

  Group lanes_;
  Entries row_;
  Tile<depth> first_tile_;
};

// The warp path, for no limit on the entries.
struct BarByThreshold {
  static constexpr int depth = 8;

  template <class Group>
  CAIRN_KERNEL static Cutoff find(Group lanes, Entries row, TruncationRule rule, ColumnOrder /*order*/) {
    return {rule.threshold(Magnitudes<depth, Group>(lanes, row).largest())};
  }
};

// The general path, for any limit.
struct BarByBisection {
  static constexpr int depth = 8;

  template <class Group>
  CAIRN_KERNEL static Cutoff find(Group lanes, Entries row, TruncationRule rule, ColumnOrder order) {
    const Magnitudes<depth, Group> magnitudes(lanes, row);
    const double largest = magnitudes.largest();
    const double threshold = rule.threshold(largest);
    if (magnitudes.count_reaching(threshold) <= rule.max_entries) return {threshold};
    return magnitudes.bisect(threshold, largest, rule.max_entries, order, false);
  }
};

// The thread path, for a limit of 1 to `most`. One sweep sorts the upper words of the largest magnitudes into
// registers, which decides unless the limit falls between two that are equal.
template <int most>
struct BarByInsertion {
  CAIRN_KERNEL static Cutoff find(SingleLane lane, Entries row, TruncationRule rule, ColumnOrder order) {
    std::int32_t top[most + 1];
    CAIRN_UNROLL
    for (int i = 0; i <= most; ++i) top[i] = INT32_MIN;
    double largest = 0;
    const Magnitudes<most, SingleLane, 4> magnitudes(lane, row);
    magnitudes.for_each([&](double magnitude) {
      largest = larger(largest, magnitude);
      auto word = static_cast<std::int32_t>(bit_cast<std::int64_t>(magnitude) >> 32);
      CAIRN_UNROLL
      for (int i = 0; i <= most; ++i) {
        const std::int32_t lesser = smaller(word, top[i]);
        top[i] = larger(top[i], word);
        word = lesser;
      }
    });

    // Every subscript is a constant once the loops are unrolled, or `top` would leave the registers.
    std::int64_t last_kept = top[0];
    std::int64_t first_dropped = top[1];
    CAIRN_UNROLL
    for (int i = 1; i < most; ++i) {
      last_kept = i < rule.max_entries ? top[i] : last_kept;
      first_dropped = i < rule.max_entries ? top[i + 1] : first_dropped;
    }
    if (first_dropped < 0) return {rule.threshold(largest)};
    const double low = larger(rule.threshold(largest), bit_cast<double>(last_kept << 32));
    if (first_dropped != last_kept || magnitudes.count_reaching(low) <= rule.max_entries) return {low};
    return magnitudes.bisect(low, bit_cast<double>(last_kept << 32 | UINT32_MAX), rule.max_entries, order, true);
  }
};

}  // namespace cairn
