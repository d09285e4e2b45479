// Patches grow from scattered seeds, a shell of neighbours in each round, until they meet. The rows are then sorted by
// patch and shell. Unlike one front through the whole graph, that takes few rounds at any size.
#pragma once

#include "device/numbers.hpp"
#include "sparse/csr.hpp"

namespace cairn {

struct ScatterCensus {
  Count fresh = 0, entries = 0;

  CAIRN_ANYWHERE void merge(const ScatterCensus& other) {
    fresh += other.fresh;
    entries += other.entries;
  }
};

// For one row in each run of `spacing`.
struct MeasureScatter {
  using Widths = Lanes<32>;
  using Total = ScatterCensus;
  static constexpr Index rows_before = 8, floats_in_sector = 8, most_entries = 128;
  CsrView a;
  Index spacing;

  template <class Group>
  CAIRN_KERNEL ScatterCensus operator()(Group lanes, Index sample) const {
    const Index row = sample * spacing + static_cast<Index>(scramble(sample) % spacing);
    const Range entries = a.entries(row);
    ScatterCensus census;
    for (const Index k : lanes.share({entries.first, entries.first + smaller(entries.size(), most_entries)})) {
      if (a.columns[k] != row) census.merge({was_read(row, a.columns[k] & -floats_in_sector) ? 0 : 1, 1});
    }
    return census;
  }

 private:
  CAIRN_KERNEL bool was_read(Index row, Index sector) const {
    for (Index earlier = row - 1; earlier >= larger(row - rows_before, 0); --earlier) {
      const Range entries = a.entries(earlier);
      const Index k = first_not_below(a.columns, entries, sector);
      if (k < entries.last && a.columns[k] - sector < floats_in_sector) return true;
    }
    return false;
  }
};

// A row's label is its shell above its patch. The least label wins, whatever the order of arrival.
struct Patches {
  static constexpr Index mean_rows = 512, unreached = INT32_MAX;
  static constexpr int patch_bits = 24, shell_bits = 7;
  static constexpr Index last_shell = (1 << shell_bits) - 2;
};

struct SowPatches {
  Index* labels;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index patch = row / Patches::mean_rows;
    const auto seed = static_cast<Index>(scramble(patch) % Patches::mean_rows);
    labels[row] = row % Patches::mean_rows == seed ? patch : Patches::unreached;
  }
};

// Counts the rows of the shell.
struct GrowPatches {
  using Total = Index;
  CsrView a;
  Index owned, shell;
  Index* labels;

  CAIRN_KERNEL Index operator()(Index row) const {
    const Index own = relaxed_load(labels + row);
    if (own >> Patches::patch_bits != shell) return 0;
    const Index offer = own + (1 << Patches::patch_bits);
    Range entries = a.entries(row);
    while (entries.size() > 0 && a.columns[entries.last - 1] >= owned) --entries.last;
    for_each_neighbour(a, entries, labels, [&](Index other, Index label) {
      while (offer < label) {
        const Index found = atomic_compare_swap(labels + other, label, offer);
        label = found == label ? offer : found;
      }
    });
    return 1;
  }
};

// Rows that no patch has reached come last.
struct KeyByPatch {
  const Index* labels;
  Index patches;
  std::uint64_t* keys;
  Index* rows;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index patch = smaller(labels[row] & ((1 << Patches::patch_bits) - 1), patches);
    keys[row] = static_cast<std::uint64_t>(patch) << Patches::shell_bits | labels[row] >> Patches::patch_bits;
    rows[row] = row;
  }
};

struct InvertOrder {
  const Index* former_rows;
  GlobalIndex first;
  GlobalIndex* new_numbers;

  CAIRN_KERNEL void operator()(Index row) const { new_numbers[former_rows[row]] = first + row; }
};

struct MeasureFormerRows {
  CsrView a;
  const Index* former_rows;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index row) const { lengths[row] = a.entries(former_rows[row]).size(); }
};

// Leaves each row out of order.
struct MoveRows {
  using Widths = Lanes<4, 8, 32>;
  CsrView a;
  const Index *former_rows, *new_columns;
  CsrView moved;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Index place = moved.starts[row] + lanes.rank();
    for_each_entry(lanes, a, former_rows[row], [&](Index column, double value) {
      moved.columns[place] = new_columns[column];
      moved.values[place] = value;
      place += lanes.size();
    });
  }
};

}  // namespace cairn
