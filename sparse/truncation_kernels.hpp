// Truncation in two passes. The first, of which each path has its own, reads a row's values and sets a bar that just
// the kept entries clear; it reads columns only to settle a tie. The second copies and rescales what clears the bar.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/truncation_rule.hpp"

namespace cairn {

// An entry is kept if it outranks one of this magnitude and place.
struct Bar {
  double magnitude;
  Index place = INT32_MAX;
};

// A row that a group sweeps several times. Each lane holds its first `depth` entries in registers, and loads the others
// anew in each sweep, `tail_depth` at once. What a kernel does not use of an entry is never loaded.
template <int depth, class Group, int tail_depth = 1>
class TiledRow {
 public:
  struct Entry {
    double value;
    double magnitude;  // -1 past the row's end, which is below every bar
    Index column;
  };

  CAIRN_KERNEL TiledRow(Group lanes, const CsrView& matrix, Index row)
      : lanes_(lanes), matrix_(matrix), entries_(matrix.entries(row)), first_tile_(load<depth>(entries_.first)) {}

  CAIRN_KERNEL Index length() const { return entries_.size(); }

  // Visits the entries in their order, one a lane in each round. All lanes take part in every round.
  template <class Visit>
  CAIRN_KERNEL void for_each(Visit visit) const {
    first_tile_.for_each(visit);
    const Range tail{entries_.first + depth * lanes_.size(), entries_.last, tail_depth * lanes_.size()};
    CAIRN_NO_UNROLL
    for (const Index first : tail) load<tail_depth>(first).for_each(visit);
  }

  // Collective.
  CAIRN_KERNEL double largest() const {
    double magnitude = 0;
    for_each([&](const Entry& entry) { magnitude = larger(magnitude, entry.magnitude); });
    return lanes_.max(magnitude);
  }

  // Collective.
  CAIRN_KERNEL Index count_reaching(double magnitude) const {
    Index count = 0;
    for_each([&](const Entry& entry) { count += entry.magnitude >= magnitude ? 1 : 0; });
    return lanes_.sum(count);
  }

  // Collective. The bar that lets only the first `wanted` entries of this magnitude through, by global column. That is
  // their order in the row, except that ghosts below the owned columns go first.
  CAIRN_KERNEL Bar settle_tie(double magnitude, Index wanted, ColumnOrder order) const {
    Index last_place = 0;
    for (int below = order.ghosts_below > 0 ? 1 : 0; below >= 0; --below) {
      for (Index first = entries_.first; first < entries_.last && wanted > 0; first += lanes_.size()) {
        const Index k = first + lanes_.rank();
        const bool equal = k < entries_.last && fabs(matrix_.values[k]) == magnitude;
        const Index place = equal ? order(matrix_.columns[k]) : 0;
        const bool in_turn = equal && (place < order.ghosts_below) == (below == 1);
        const Tally tally = lanes_.count_before(in_turn);
        if (in_turn && tally.before + 1 == wanted) last_place = place;
        wanted -= tally.total;
      }
    }
    return {magnitude, lanes_.max(last_place) + 1};
  }

 private:
  template <int size>
  struct Tile {
    Entry entries[size];

    template <class Visit>
    CAIRN_KERNEL void for_each(Visit& visit) const {
      CAIRN_UNROLL
      for (int i = 0; i < size; ++i) visit(entries[i]);
    }
  };

  // No loaded value is used under a condition, so no load waits for the one before it.
  template <int size>
  CAIRN_KERNEL Tile<size> load(Index first) const {
    Tile<size> tile;
    CAIRN_UNROLL
    for (int i = 0; i < size; ++i) {
      const Index k = first + i * lanes_.size() + lanes_.rank();
      const bool present = k < entries_.last;
      const double value = present ? matrix_.values[k] : 0;
      tile.entries[i] = {value, fabs(value) - (present ? 0 : 1), present ? matrix_.columns[k] : 0};
    }
    return tile;
  }

  Group lanes_;
  CsrView matrix_;
  Range entries_;
  Tile<depth> first_tile_;
};

// What the first pass leaves for each row.
struct Bars {
  double* magnitudes;
  Index* places;
  Index* lengths;

  CAIRN_KERNEL void set(Index row, Bar bar, Index kept) const {
    magnitudes[row] = bar.magnitude;
    places[row] = bar.place;
    lengths[row] = kept;
  }
};

using TruncationWidths = Lanes<1, 2, 4, 8, 16, whole_warp>;

// The warp path, without a limit on entries, and the general path, with any.
template <bool limited>
struct SetBarsByGroup {
  using Widths = TruncationWidths;
  static constexpr int depth = 8;

  CsrView matrix;
  TruncationRule rule;
  ColumnOrder order;
  Bars bars;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const TiledRow<depth, Group> entries(lanes, matrix, row);
    const double largest = entries.largest();
    Bar bar{rule.threshold(largest)};
    Index kept = entries.count_reaching(bar.magnitude);
    if (limited && rule.max_entries > 0 && kept > rule.max_entries) {
      bar = bisect(lanes, entries, bar.magnitude, largest);
      kept = rule.max_entries;
    }
    if (lanes.leader()) bars.set(row, bar, kept);
  }

  // Bisects on the bits of the magnitudes, which ascend as the magnitudes do, until just max_entries entries reach the
  // middle. That takes about log2(length) sweeps, and never more than 64. Too many always reach `low`, and too few lie
  // above `high`.
  template <class Group>
  CAIRN_KERNEL Bar bisect(Group lanes, const TiledRow<depth, Group>& entries, double low, double high) const {
    Index above = 0;
    for (int step = low == 0 ? 0 : 1; low < high; ++step) {
      if (step % 10 == 0) {
        narrow(lanes, entries, low, high);
        continue;
      }
      const auto high_bits = bit_cast<std::int64_t>(high);
      const std::int64_t middle = high_bits - (high_bits - bit_cast<std::int64_t>(low)) / 2;
      const Index reaching = entries.count_reaching(bit_cast<double>(middle));
      if (reaching == rule.max_entries) return {bit_cast<double>(middle)};
      if (reaching > rule.max_entries) {
        low = bit_cast<double>(middle);
      } else {
        high = bit_cast<double>(middle - 1);
        above = reaching;
      }
    }
    return entries.settle_tie(high, rule.max_entries - above, order);
  }

  // Moves both bounds in to magnitudes that occur. This skips unused exponents, and ends the search early at a tie.
  template <class Group>
  CAIRN_KERNEL static void narrow(Group lanes, const TiledRow<depth, Group>& entries, double& low, double& high) {
    double least = high;
    double most = 0;
    entries.for_each([&](const auto& entry) {
      if (entry.magnitude >= low && entry.magnitude <= high) {
        least = smaller(least, entry.magnitude);
        most = larger(most, entry.magnitude);
      }
    });
    low = lanes.min(least);
    high = lanes.max(most);
  }
};

// The thread path, for 1 to `limit` entries: one sweep sorts the largest magnitudes into registers.
template <int limit>
struct SetBarsByThread {
  CsrView matrix;
  TruncationRule rule;
  ColumnOrder order;
  Bars bars;

  CAIRN_KERNEL void operator()(Index row) const {
    double top[limit + 1];  // descending; the spare one shows whether the limit cuts through a tie
    CAIRN_UNROLL
    for (int i = 0; i <= limit; ++i) top[i] = -1;
    const TiledRow<4, SingleLane, 4> entries(SingleLane{}, matrix, row);
    entries.for_each([&](const auto& entry) {
      double magnitude = entry.magnitude;
      CAIRN_UNROLL
      for (int i = 0; i <= limit; ++i) {
        const double lesser = smaller(magnitude, top[i]);
        top[i] = larger(top[i], magnitude);
        magnitude = lesser;
      }
    });

    // Every subscript is a constant once the loops are unrolled, or `top` would leave the registers.
    Bar bar{rule.threshold(larger(top[0], 0.0))};
    Index kept = 0;
    Index ties = 0;  // the kept entries that are as small as the last of them
    double last_kept = -1;
    double first_dropped = top[0];
    CAIRN_UNROLL
    for (int i = 0; i < limit; ++i) {
      if (i < rule.max_entries && top[i] >= bar.magnitude) {
        ++kept;
        ties = top[i] == last_kept ? ties + 1 : 1;
        last_kept = top[i];
        first_dropped = top[i + 1];
      }
    }
    if (kept > 0) bar = first_dropped == last_kept ? entries.settle_tie(last_kept, ties, order) : Bar{last_kept};
    bars.set(row, bar, kept);
  }
};

struct CopyKeptEntries {
  using Widths = TruncationWidths;
  static constexpr int depth = 4;

  struct Sums {
    double former = 0, kept = 0, kept_magnitudes = 0;

    CAIRN_KERNEL void merge(const Sums& other) {
      former += other.former;
      kept += other.kept;
      kept_magnitudes += other.kept_magnitudes;
    }
  };

  CsrView matrix;
  ColumnOrder order;
  Bars bars;
  CsrView result;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Bar bar{bars.magnitudes[row], bars.places[row]};
    const Range places = result.entries(row);
    const TiledRow<depth, Group> entries(lanes, matrix, row);
    const auto is_kept = [&](const auto& entry) {
      return TruncationRule::outranks(entry.magnitude, order(entry.column), bar.magnitude, bar.place);
    };

    Sums sums;
    entries.for_each([&](const auto& entry) {
      const double kept = is_kept(entry) ? entry.value : 0;
      sums.merge({entry.value, kept, fabs(kept)});
    });
    sums = lanes.sum(sums);
    const bool whole = places.size() == entries.length();
    const double scale = whole ? 1 : TruncationRule::rescaling(sums.former, sums.kept, sums.kept_magnitudes);

    Index next = places.first;
    entries.for_each([&](const auto& entry) {
      const bool kept = is_kept(entry);
      const Tally tally = lanes.count_before(kept);
      if (kept) {
        result.columns[next + tally.before] = entry.column;
        result.values[next + tally.before] = entry.value * scale;
      }
      next += tally.total;
    });
  }
};

}  // namespace cairn
