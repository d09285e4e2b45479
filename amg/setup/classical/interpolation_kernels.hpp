// Interpolation. Every method builds fine row i from rows B_k that its strong neighbours k have already:
//
//   P_i = -(1 / d_i) * sum over k of share_ik * a_ik * B_k
//
// Direct and multipass: B is the interpolation so far, at first the injection. The share is 1 where B_k has entries.
//   d_i scales the neighbours that are used up to all those of their sign; the other sign is added to the diagonal.
// Extended+i: B_k is a coarse point itself, or a fine point's strong coarse entries a_kl divided by their sum b_k.
//   share_ik = b_k / (b_k + a_ki), and all that is not used is added to the diagonal.
// Extended: the same with the share 1.
// Classical: the same as extended, with each fine point's B_k cut to the columns of B_i and scaled to the sum 1.
#pragma once

#include "amg/setup/classical/strength_kernels.hpp"
#include "amg/setup/pattern_kernels.hpp"
#include "device/bits.hpp"
#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {

struct CountCoarseNeighbours {
  using Widths = Lanes<1, 4, 16>;
  // A fine point with more gets no B_k, which each of its fine neighbours would have to read.
  static constexpr Index most = 128;

  CsrView strong;
  const Index* coarse_of;
  Index* lengths;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Index count = 0;
    if (coarse_of[row] < 0) {
      for_each_neighbour(strong, lanes.share(strong.entries(row)), coarse_of,
                         [&](Index /*point*/, Index coarse) { count += coarse >= 0 ? 1 : 0; });
      count = lanes.sum(count);
    } else {
      count = 1;
    }
    if (lanes.leader()) lengths[row] = count > most ? 0 : count;
  }
};

// B for extended+i, and 1 / b_k, which is 0 for a coarse point.
struct ListCoarseNeighbours {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  AnyCsrView a;
  const double* cutoffs;
  const Index* coarse_of;
  AnyCsrView b;
  double* inverse_sums;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Index end = b.starts[row];
    if (coarse_of[row] >= 0 || b.ends[row] == end) {
      if (!lanes.leader()) return;
      inverse_sums[row] = 0;
      if (coarse_of[row] >= 0) b.set(end, coarse_of[row], 1);
      return;
    }
    const Range entries = a.entries(row);
    const double cutoff = cutoffs[row];
    double sum = 0;
    for_each_entry(a, lanes.share(entries), [&](Index column, double value) {
      sum += is_strong(value, cutoff) && coarse_of[column] >= 0 ? value : 0;
    });
    sum = lanes.sum(sum);
    const double inverse_sum = sum == 0 ? 0 : 1 / sum;
    if (lanes.leader()) inverse_sums[row] = inverse_sum;

    for (Index first = entries.first; first < entries.last; first += lanes.size()) {
      const Index k = first + lanes.rank();
      const Index coarse = k < entries.last && is_strong(a.values[k], cutoff) ? coarse_of[a.columns[k]] : -1;
      const Tally tally = lanes.count_before(coarse >= 0);
      if (coarse >= 0) b.set(end + tally.before, coarse, a.values[k] * inverse_sum);
      end += tally.total;
    }
  }
};

// A lane's strong entries, one after the other. They are found 32 at a time, so that no step waits for a load to learn
// which entry is next.
class StrongEntries {
 public:
  struct Entry {
    Index point;  // -1 if there are no more
    double value;
  };

  CAIRN_KERNEL StrongEntries(Range candidates, double cutoff) : left_(candidates), cutoff_(cutoff) {}

  CAIRN_KERNEL Entry next(const AnyCsrView& a) {
    CAIRN_NO_UNROLL
    while (found_ == 0 && left_.first < left_.last) search(a);
    if (found_ == 0) return {-1, 0};
    const Index k = left_.first + (lowest_bit(found_) - at_a_time) * left_.stride;
    found_ &= found_ - 1;
    return {a.columns[k], a.values[k]};
  }

 private:
  static constexpr int at_a_time = 32, batch = 8;

  CAIRN_KERNEL void search(const AnyCsrView& a) {
    CAIRN_NO_UNROLL
    for (int first = 0; first < at_a_time && first * left_.stride < left_.size(); first += batch) {
      double values[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Index offset = (first + b) * left_.stride;
        values[b] = offset < left_.size() ? a.values[left_.first + offset] : 0;
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) found_ |= (is_strong(values[b], cutoff_) ? 1U : 0U) << (first + b);
    }
    left_.first += at_a_time * left_.stride;
  }

  Range left_;
  double cutoff_;
  std::uint32_t found_ = 0;
};

// Where a_ki is looked up. It has no arrays where a_ki = a_ik.
struct OwnRows {
  AnyCsrView rows;

  CAIRN_KERNEL bool exist() const { return rows.starts != nullptr; }
  CAIRN_KERNEL double at(Index row, Index column) const {
    const Index k = place_in_row(rows, row, column);
    return k >= 0 ? rows.values[k] : 0;
  }
};

// It stands apart so that a lone rank's kernel spends no registers on it.
struct OwnAndGhostRows {
  OwnRows own, ghosts;
  Index owned;

  CAIRN_KERNEL static bool exist() { return true; }
  CAIRN_KERNEL double at(Index row, Index column) const {
    return row < owned ? own.at(row, column) : ghosts.at(row - owned, column);
  }
};

template <class Rows>
struct InterpolationRow {
  using Widths = Lanes<1, 4, 8, 16, 32>;
  // Sums of weights are not let past this. Only a row that is far from diagonally dominant comes near it.
  static constexpr double largest_weight_sum = 4;

  AnyCsrView a;
  RowFactsView facts;
  const double* cutoffs;
  AnyCsrView b;
  const Index* coarse_of;      // coarse points keep their B_i; if it is null, all that have a B_i keep it
  const double* inverse_sums;  // null for direct and multipass
  Rows mirror;
  bool plus_i;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const RowFacts own = facts[row];
    // The terms are in units of the row's magnitude, and B's entries are seldom over 1.
    const double unit = power_of_two(-exponent_of(own.magnitude));
    RowTable<Group, Adding::at_once> table(lanes, memory, sizes.row, 1024);
    const bool keeps = coarse_of != nullptr ? coarse_of[row] >= 0 : b.entries(row).size() > 0;
    StrongEntries strong(keeps ? Range{0, 0} : lanes.share(a.between_offsets(row)), cutoffs[row]);
    // Each neighbour is looked up one turn ahead, and named two turns ahead.
    Neighbour next = keeps ? Neighbour{row, lanes.share(b.entries(row)), 0, 0} : look_up(strong.next(a));
    StrongEntries::Entry after_next = strong.next(a);
    double used = 0;
    double added = 0;
    CAIRN_NO_UNROLL
    while (next.point >= 0) {
      Neighbour neighbour = next;
      next = look_up(after_next);
      after_next = strong.next(a);
      if (b.in_packed_fours() && !keeps) neighbour.terms = b.entries(neighbour.point);
      const double term = keeps ? 0 : fabs(neighbour.value) * share(row, neighbour);
      used += neighbour.terms.size() > 0 ? term : 0;
      added += add_entries(table, keeps ? 1 : term * unit, b, neighbour.terms);
    }
    used = lanes.sum(used);
    return {table.collect(), scale(own, unit, used), lanes.sum(added)};
  }

  // From the table's sums to the weights.
  CAIRN_KERNEL double scale(const RowFacts& own, double unit, double used) const {
    return used == 0 ? 1 : 1 / (unit * larger(divisor(own, used), used / largest_weight_sum));
  }

 private:
  struct Neighbour {
    Index point;  // -1 if there are no more
    Range terms;  // those of packed fours are counted when their turn comes
    double value, inverse_sum;
  };

  CAIRN_KERNEL Neighbour look_up(StrongEntries::Entry entry) const {
    if (entry.point < 0) return {-1, {0, 0}, 0, 0};
    const Range terms = b.in_packed_fours() ? Range{0, 0} : b.between_offsets(entry.point);
    return {entry.point, terms, entry.value, inverse_sums == nullptr ? 0 : inverse_sums[entry.point]};
  }

  CAIRN_KERNEL double share(Index row, const Neighbour& neighbour) const {
    double back = plus_i ? neighbour.value : 0;
    if (mirror.exist() && neighbour.inverse_sum != 0) back = mirror.at(neighbour.point, row);
    return 1 / (1 + larger(0.0, back * neighbour.inverse_sum));
  }

  // |d_i|, given the magnitude of the terms that were used.
  CAIRN_KERNEL double divisor(const RowFacts& own, double used) const {
    const double excess = own.sign() * own.sum;
    if (inverse_sums != nullptr) return excess + used;
    return (excess + own.opposing()) * (used / larger(used, own.opposing()));
  }
};

// It stands apart from InterpolationRow so that its searches cost that one no registers.
struct ClassicalRow {
  using Widths = Lanes<1, 8, 32>;
  InterpolationRow<OwnRows> extended;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const AnyCsrView& b = extended.b;
    const RowFacts own = extended.facts[row];
    const double unit = power_of_two(-exponent_of(own.magnitude));
    RowTable<Group, Adding::at_once> table(lanes, memory, sizes.row, 1024);
    if (extended.coarse_of[row] >= 0) {
      const double added = add_entries(table, 1, b, lanes.share(b.entries(row)));
      return {table.collect(), 1, lanes.sum(added)};
    }
    double used = 0;
    for (const Index entry : lanes.share(extended.a.entries(row))) {
      const double value = extended.a.values[entry];
      if (!is_strong(value, extended.cutoffs[row])) continue;
      const Index point = extended.a.columns[entry];
      double common = 0;
      for_each_common(row, point, [&](Index k) { common += b.values[k]; });
      if (common == 0) continue;
      for_each_common(row, point, [&](Index k) { add_entries(table, fabs(value) * unit / common, b, {k, k + 1}); });
      used += fabs(value);
    }
    used = lanes.sum(used);
    return {table.collect(), extended.scale(own, unit, used), used * unit};
  }

 private:
  // Visits the places of a neighbour's B_k that row i interpolates from.
  template <class Visit>
  CAIRN_KERNEL void for_each_common(Index row, Index point, const Visit& visit) const {
    const AnyCsrView& b = extended.b;
    for (const Index k : b.entries(point)) {
      if (extended.coarse_of[point] >= 0 || place_in_row(b, row, b.columns[k]) >= 0) visit(k);
    }
  }
};

struct CountEmptyRows {
  using Total = Count;
  AnyCsrView p;
  const double* cutoffs;

  // Only those that could get entries.
  CAIRN_KERNEL Count operator()(Index row) const {
    return p.entries(row).size() == 0 && is_finite(cutoffs[row]) ? 1 : 0;
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "amg/setup/classical/host/interpolation.hpp"
#endif
