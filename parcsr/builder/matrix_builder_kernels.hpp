#pragma once

#include "parcsr/builder/log_kernels.hpp"
#include "sparse/csr.hpp"

namespace cairn::building {

// One rank's rows, with the caller's numbers for rows and columns.
struct StoredRows {
  CsrView matrix;
  GlobalIndex first_row;

  CAIRN_KERNEL Range entries(GlobalIndex row) const { return matrix.entries(static_cast<Index>(row - first_row)); }
  // Null if there is no such entry.
  CAIRN_KERNEL double* find(GlobalIndex row, Index column) const {
    const Range all = entries(row);
    const Index k = first_not_below(matrix.columns, all, column);
    return k < all.last && matrix.columns[k] == column ? matrix.values + k : nullptr;
  }
};

struct FindRunWithNewEntry {
  using Total = FirstIndex;
  LogView log;
  StoredRows stored;

  CAIRN_KERNEL FirstIndex operator()(Index run) const {
    for (const Index term : log.terms(run)) {
      if (stored.find(log.rows[run], log.columns[term]) == nullptr) return {run};
    }
    return {};
  }
};

// For a log whose rows ascend.
struct OffsetsFromLog {
  LogView log;
  Index runs;
  GlobalIndex first_row;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index row) const {
    const bool beyond = first_row + row > log.rows[runs - 1];
    offsets[row] =
        log.offsets[beyond ? runs : first_not_below(log.rows, {0, runs}, static_cast<Index>(first_row + row))];
  }
};

// The runs of one row, among those of an ordered log.
CAIRN_KERNEL Range runs_of_row(const OrderedLog& from, GlobalIndex row) {
  Range search{0, from.runs};
  while (search.first < search.last) {
    const Index middle = search.first + search.size() / 2;
    search = from.row(middle) < row ? Range{middle + 1, search.last} : Range{search.first, middle};
  }
  while (search.last < from.runs && from.row(search.last) == row) ++search.last;
  return search;
}

// Gives each row room for its entries and its terms, and looks for one that InsertRuns cannot take.
struct MeasureRoomInRows {
  using Total = FirstIndex;
  static constexpr Count short_row = 1024;
  OrderedLog from;
  StoredRows stored;
  Index* rooms;

  CAIRN_KERNEL FirstIndex operator()(Index row) const {
    Index room = stored.matrix.entries(row).size(), longest_run = 0;
    for (const Index k : runs_of_row(from, stored.first_row + row)) {
      const Index length = from.log.terms(from.run(k)).size();
      room += length;
      longest_run = larger(longest_run, length);
    }
    rooms[row] = room;
    return longest_run > AppendRuns::short_run || (longest_run > 0 && room > short_row) ? FirstIndex{row}
                                                                                        : FirstIndex{};
  }
};

// Copies each row into its room, and plays through its runs, whose columns ascend. Returns its length.
struct InsertRuns {
  using Total = Count;
  OrderedLog from;
  StoredRows stored;
  CsrView merged;

  CAIRN_KERNEL Count operator()(Index row) const {
    Range entries{merged.starts[row], merged.starts[row]};
    for (const Index k : stored.matrix.entries(row)) {
      merged.columns[entries.last] = stored.matrix.columns[k];
      merged.values[entries.last++] = stored.matrix.values[k];
    }
    for (const Index k : runs_of_row(from, stored.first_row + row)) insert(from.run(k), entries);
    merged.ends[row] = entries.last;
    return entries.size();
  }

  CAIRN_KERNEL void insert(Index run, Range& entries) const {
    Index place = entries.first, newest = -1;
    for (const Index term : from.log.terms(run)) {
      const Index column = from.log.columns[term];
      const double value = from.log.values[term];
      while (place < entries.last && merged.columns[place] < column) ++place;
      if (place < entries.last && merged.columns[place] == column) {
        merged.values[place] = from.log.adds[run] != 0 || place == newest ? merged.values[place] + value : value;
        continue;
      }
      for (Index k = entries.last++; k > place; --k) {
        merged.columns[k] = merged.columns[k - 1];
        merged.values[k] = merged.values[k - 1];
      }
      merged.columns[place] = column;
      merged.values[place] = value;
      newest = place;
    }
  }
};

// Keys that ascend by row and then by column.
struct EntryKeys {
  GlobalIndex first_row, first_column;
  int column_bits;

  CAIRN_KERNEL std::uint64_t of(GlobalIndex row, Index column) const {
    return static_cast<std::uint64_t>(row - first_row) << column_bits | (column - first_column);
  }
  CAIRN_KERNEL Index column(std::uint64_t key) const {
    return static_cast<Index>(first_column + static_cast<GlobalIndex>(key & ((std::uint64_t{1} << column_bits) - 1)));
  }
};

struct KeyStoredEntries {
  StoredRows stored;
  EntryKeys form;
  std::uint64_t* keys;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : stored.matrix.entries(row))
      keys[k] = form.of(stored.first_row + row, stored.matrix.columns[k]);
  }
};

struct KeyLogTerms {
  LogView log;
  EntryKeys form;
  std::uint64_t* keys;
  Index* run_of;

  CAIRN_KERNEL void operator()(Index run) const {
    for (const Index term : log.terms(run)) {
      keys[term] = form.of(log.rows[run], log.columns[term]);
      run_of[term] = run;
    }
  }
};

// The thread of an entry's first term plays through all of them. The sources number the stored entries, and go on
// through the log's terms.
struct FoldTerms {
  const std::uint64_t* keys;
  const Index *sources, *entries_before;
  Index count;
  EntryKeys form;
  const double* stored;
  Index stored_count;
  LogView log;
  const Index* run_of;
  CsrView merged;

  CAIRN_KERNEL void operator()(Index first) const {
    const Index entry = entries_before[first];
    if (entries_before[first + 1] == entry) return;
    const Index source = sources[first];
    const Index founder = source < stored_count ? -1 : run_of[source - stored_count];
    double value = source < stored_count ? stored[source] : log.values[source - stored_count];
    for (Index k = first + 1; k < count && keys[k] == keys[first]; ++k) {
      const Index term = sources[k] - stored_count, run = run_of[term];
      value = log.adds[run] != 0 || run == founder ? value + log.values[term] : log.values[term];
    }
    merged.columns[entry] = form.column(keys[first]);
    merged.values[entry] = value;
  }
};

template <class From, class To>
struct ShiftIndices {
  const From* from;
  GlobalIndex shift;
  To* to;

  CAIRN_KERNEL void operator()(Index k) const { to[k] = static_cast<To>(from[k] + shift); }
};

// Returns the first term whose column is out of range.
struct ReadEntries {
  using Total = FirstIndex;
  RunsView runs;
  StoredRows stored;
  GlobalRange columns;
  double* values;

  CAIRN_KERNEL FirstIndex operator()(Index run) const {
    for (const Index term : runs.terms(run)) {
      if (!columns.holds(runs.columns[term])) return {term};
      const double* entry = stored.find(runs.row(run), runs.columns[term]);
      values[term] = entry != nullptr ? *entry : 0;
    }
    return {};
  }
};

struct MeasureStoredRows {
  using Total = Count;
  RunsView runs;
  StoredRows stored;
  Index* lengths;

  CAIRN_KERNEL Count operator()(Index run) const { return lengths[run] = stored.entries(runs.row(run)).size(); }
};

struct ReadRows {
  using Widths = Lanes<1, 4, 32>;
  RunsView runs;
  StoredRows stored;
  const Index* starts;
  GlobalIndex shift;
  Index* columns;
  double* values;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index run) const {
    const Range entries = stored.entries(runs.row(run));
    for (const Index k : lanes.share(entries)) {
      const Index place = starts[run] + (k - entries.first);
      columns[place] = static_cast<Index>(stored.matrix.columns[k] + shift);
      values[place] = stored.matrix.values[k];
    }
  }
};

}  // namespace cairn::building
