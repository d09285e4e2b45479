// Builds a matrix in one pass, with no symbolic phase: a formula adds up each row in scratch, from where it is
// truncated, sorted and stored. A Formula has `Widths` and
//
//   template <class Group> CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes)
//   const;
#pragma once

#include "sparse/product/best_four.hpp"
#include "sparse/product/row_table.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// The slots of the table that holds the row, and of one that a formula may need on the way.
struct TableSizes {
  Index row = 0, inner = 0;
  bool can_grow = false;

  CAIRN_ANYWHERE std::size_t bytes() const { return table_bytes(row) + table_bytes(inner); }
};

struct BuiltRow {
  Entries entries;  // the count is negative if a table was too small
  double scale = 1;
  double unscaled_sum = 0;  // needed only where the row is truncated
  Index inner_count = 0;
};

struct RowCensus {
  Count nonzeros = 0, inner_entries = 0;
  Index overflowed = 0, longest = 0, longest_inner = 0;

  CAIRN_ANYWHERE void merge(const RowCensus& other) {
    nonzeros += other.nonzeros;
    inner_entries += other.inner_entries;
    overflowed += other.overflowed;
    longest = larger(longest, other.longest);
    longest_inner = larger(longest_inner, other.longest_inner);
  }
};

// Which rows a launch builds: those of a list, or one drawn from each run of `spacing` rows.
struct RowChoice {
  Index count = 0;
  const Index* list = nullptr;
  Index spacing = 1;

  // The items that fill up the last warp repeat the last row.
  CAIRN_KERNEL Index operator()(Index item) const {
    item = smaller(item, count - 1);
    if (list != nullptr) return list[item];
    return spacing == 1 ? item : draw_from_run(item, spacing);
  }
};

// For one lane. The entries that outrank the others, largest first.
template <class Group>
CAIRN_KERNEL Entries move_to_front(Group /*lane*/, Entries all, Index limit, ColumnOrder order) {
  const Index count = smaller(all.count, limit);
  CAIRN_NO_UNROLL
  for (const Index place : Range{0, count}) {
    Index best = place;
    Index column = all.columns[place];
    double value = all.values[place];
    CAIRN_NO_UNROLL
    for (const Index k : Range{place + 1, all.count}) {
      if (!TruncationRule::outranks(fabs(all.values[k]), order(all.columns[k]), fabs(value), order(column))) continue;
      best = k;
      column = all.columns[k];
      value = all.values[k];
    }
    all.columns[best] = all.columns[place];
    all.values[best] = all.values[place];
    all.columns[place] = column;
    all.values[place] = value;
  }
  return {all.columns, all.values, count};
}

// An empty one takes nothing and only counts, which is how a sample is measured.
struct RowOutput {
  AnyCsrView matrix;
  TruncationRule rule;  // with a limit, each row has that many places of its own; else rows claim theirs in turn
  ColumnOrder order;
  Count capacity = 0;
  Count* claimed = nullptr;
  Index* overflowed_rows = nullptr;
  Count* overflowed_count = nullptr;
  double* losses = nullptr;  // as in a RowPlan

  CAIRN_ANYWHERE bool stores() const { return claimed != nullptr; }

  // Several lanes need room to which to move the kept entries.
  CAIRN_ANYWHERE Index spare_slots(bool concurrent) const { return concurrent ? in_whole_quads(rule.max_entries) : 0; }

  template <class Group>
  CAIRN_KERNEL Index store_whole(Group lanes, Index row, const BuiltRow& built) const {
    const Index count = built.entries.count;
    const Count start = lanes.broadcast(claim_places(claimed, lanes.leader() ? count : 0), 0);
    if (start + count > capacity) return count;
    if constexpr (std::is_same_v<Group, SingleLane>) {
      store_pooled(row, static_cast<Index>(start), built);
    } else {
      store(lanes, row, static_cast<Index>(start), built.entries, built.scale);
    }
    if (losses != nullptr) note_loss(lanes, row, built);
    return count;
  }

  template <class Group>
  CAIRN_KERNEL Index store_truncated(Group lanes, Index row, const BuiltRow& built) const {
    if constexpr (std::is_same_v<Group, SingleLane>) {
      if (rule.max_entries <= BestFour::size) return store_few(row, built);
    }
    Entries kept = built.entries;
    // Scaled first, so that near ties fall as they do when truncation stands alone.
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, kept.count})) kept.values[k] *= built.scale;
    lanes.sync();
    if (kept.count > rule.max_entries || rule.factor > 0) kept = select(lanes, built.entries);
    double scale = 1;
    if (kept.count < built.entries.count) {
      double sum = 0;
      double magnitudes = 0;
      for (const Index k : Range{0, kept.count}) {
        sum += kept.values[k];
        magnitudes += fabs(kept.values[k]);
      }
      scale = TruncationRule::rescaling(built.scale * built.unscaled_sum, sum, magnitudes);
    }
    store(lanes, row, row * rule.max_entries, kept, scale);
    if (matrix.in_packed_fours() && lanes.leader()) pad(matrix.fours()[row], kept);
    return kept.count;
  }

 private:
  // Entries from a table in fixed point lose multiples of its unit, so few that their sum is exact in any order.
  template <class Group>
  CAIRN_KERNEL void note_loss(Group lanes, Index row, const BuiltRow& built) const {
    double loss = 0;
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, built.entries.count})) {
      const double value = built.scale * built.entries.values[k];
      loss += value - PackedEntry::of(0, value).value();
    }
    loss = lanes.sum(loss);
    if (lanes.leader()) losses[row] = loss;
  }

  CAIRN_KERNEL static void pad(PackedFour& four, Entries kept) {
    Index first = kept.count == 0 ? -1 : INT32_MAX;
    for (const Index k : Range{0, kept.count}) first = smaller(first, kept.columns[k]);
    for (const Index k : Range{kept.count, PackedFour::size}) four.at[k] = {first, 0};
  }

  CAIRN_KERNEL void store_pooled(Index row, Index start, const BuiltRow& built) const {
    struct Job {
      Entries entries;
      double scale;
      Count start;
    };
    pool_jobs(Job{built.entries, built.scale, start}, [&](auto lanes, const Job& job) {
      copy_sorted(lanes, job.entries, job.scale, matrix.from(static_cast<Index>(job.start)));
    });
    matrix.set_entries(row, start, built.entries.count);
  }

  CAIRN_KERNEL Index store_few(Index row, const BuiltRow& built) const {
    const Entries& all = built.entries;
    BestFour best;
    CAIRN_NO_UNROLL
    for (const Index k : Range{0, all.count}) best.offer(order(all.columns[k]), built.scale * all.values[k]);
    const Index count = best.apply(rule, order);
    if (count < all.count) best.rescale_to(built.scale * built.unscaled_sum);
    best.store(matrix, row, rule.max_entries);
    matrix.set_entries(row, row * rule.max_entries, count);
    return count;
  }

  CAIRN_KERNEL bool outranks(double value, Index column, double other_value, Index other_column) const {
    return TruncationRule::outranks(fabs(value), order(column), fabs(other_value), order(other_column));
  }

  // The entries that the rule keeps, largest first.
  template <class Group>
  CAIRN_KERNEL Entries select(Group lanes, Entries all) const {
    Entries kept = Group::concurrent ? rank_into_spare(lanes, all) : move_to_front(lanes, all, rule.max_entries, order);
    while (kept.count > 1 && !rule.passes(fabs(kept.values[kept.count - 1]), fabs(kept.values[0]))) --kept.count;
    return kept;
  }

  template <class Group>
  CAIRN_KERNEL Entries rank_into_spare(Group lanes, Entries all) const {
    auto* values = reinterpret_cast<double*>(lanes.scratch());
    const Entries kept{reinterpret_cast<Index*>(values + spare_slots(true)), values,
                       smaller(all.count, rule.max_entries)};
    for (const Index k : lanes.share({0, all.count})) {
      const Index column = all.columns[k];
      const double value = all.values[k];
      Index ahead = 0;
      CAIRN_NO_UNROLL
      for (Index other = 0; other < all.count && ahead < kept.count; ++other) {
        ahead += outranks(all.values[other], all.columns[other], value, column) ? 1 : 0;
      }
      if (ahead < kept.count) {
        kept.columns[ahead] = column;
        kept.values[ahead] = value;
      }
    }
    lanes.sync();
    return kept;
  }

  template <class Group>
  CAIRN_KERNEL void store(Group lanes, Index row, Index start, Entries entries, double scale) const {
    copy_sorted(lanes, entries, scale, matrix.from(start));
    if (lanes.leader()) matrix.set_entries(row, start, entries.count);
  }
};

template <class Formula>
struct BuildRows {
  using Widths = typename Formula::Widths;
  using Total = RowCensus;
  static constexpr bool uses_scratch = true;
  Formula formula;
  RowChoice rows;
  TableSizes sizes;
  RowOutput output;
  Index width;  // of the rows in either table

  template <class Group>
  CAIRN_KERNEL RowCensus operator()(Group lanes, Index item) const {
    rejoin_warp(lanes);
    const Index row = rows(item);
    unsigned char* const tables = lanes.scratch() + table_bytes(output.spare_slots(Group::concurrent));
    const BuiltRow built = formula.build(lanes, row, tables, sizes);
    rejoin_warp(lanes);
    if (item >= rows.count) return {};
    RowCensus census{built.entries.count, built.inner_count, 0, built.entries.count, built.inner_count};
    const bool storing = output.stores();
    if (built.entries.count < 0) {
      census = {0, 0, 1, 0, 0};
      if (storing && lanes.leader()) output.overflowed_rows[atomic_add(output.overflowed_count, Count{1})] = row;
    } else if (storing && output.rule.max_entries > 0) {
      census.nonzeros = output.store_truncated(lanes, row, built);
    } else if (storing) {
      output.store_whole(lanes, row, built);
    }
    return lanes.leader() ? census : RowCensus{};
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/product/host/row_builder.hpp"
#endif
