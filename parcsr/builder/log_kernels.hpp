#pragma once

#include <cstdint>

#include "parcsr/builder/runs_kernels.hpp"

namespace cairn::building {

struct LogView {
  Index *rows, *offsets;
  std::uint8_t* adds;
  Index* columns;
  double* values;

  CAIRN_KERNEL Range terms(Index run) const { return {offsets[run], offsets[run + 1]}; }
};

// The runs of this rank's rows, or those of the others.
struct RunFilter {
  GlobalRange own;
  bool foreign;

  CAIRN_KERNEL bool takes(const RunsView& runs, Index run) const {
    return runs.length(run) > 0 && own.holds(runs.row(run)) != foreign;
  }
};

struct MeasureTakenRuns {
  RunsView runs;
  RunFilter filter;
  Index *marks, *lengths;

  CAIRN_KERNEL void operator()(Index run) const {
    const bool taken = filter.takes(runs, run);
    marks[run] = taken ? 1 : 0;
    lengths[run] = taken ? runs.length(run) : 0;
  }
};

struct AppendFindings {
  FirstIndex stray_column;
  Largest<int> rows_descend, columns_descend, not_finite;

  CAIRN_ANYWHERE void merge(const AppendFindings& other) {
    stray_column.merge(other.stray_column);
    rows_descend.merge(other.rows_descend);
    columns_descend.merge(other.columns_descend);
    not_finite.merge(other.not_finite);
  }
};

// Copies runs to the end of a log. On the way it sorts the short ones by column, stably.
struct AppendRuns {
  using Widths = Lanes<1, 4, 8, 32>;
  using Total = AppendFindings;
  static constexpr Index short_run = 256;

  RunsView runs;
  RunFilter filter;
  GlobalRange columns;
  const double* values;
  const std::uint8_t* adds;  // for each run, or null if `all_add` says it
  bool all_add;
  const Index *runs_before, *terms_before;  // of those taken; null if all are, and keep their places
  LogView log;
  Index former_runs, former_terms;

  template <class Group>
  CAIRN_KERNEL AppendFindings operator()(Group lanes, Index run) const {
    AppendFindings found;
    if (!filter.takes(runs, run)) return found;
    const Range terms = runs.terms(run);
    const Index first = former_terms + (terms_before != nullptr ? terms_before[run] : terms.first);
    if (lanes.leader()) found.rows_descend = {list(run, first + terms.size())};

    bool descends = false;
    for (const Index term : lanes.share({terms.first + 1, terms.last})) {
      descends = descends || runs.column(term) <= runs.column(term - 1);
    }
    const bool sorts = lanes.any(descends) && terms.size() <= short_run;
    if (descends && !sorts) found.columns_descend = {1};
    for (const Index term : lanes.share(terms)) {
      const Index column = runs.column(term);
      const double value = values[term];
      const Index place = first + (sorts ? sorted_place(terms, term, found) : term - terms.first);
      log.columns[place] = column;
      log.values[place] = value;
      if (!columns.holds(column)) found.stray_column.merge({term});
      if (!is_finite(value)) found.not_finite = {1};
    }
    return found;
  }

  // Returns whether it is the call's first run, and fails to lie beyond the log's former rows.
  CAIRN_KERNEL bool list(Index run, Index end) const {
    const Index slot = former_runs + (runs_before != nullptr ? runs_before[run] : run);
    const auto row = static_cast<Index>(runs.row(run));
    log.rows[slot] = row;
    log.adds[slot] = adds != nullptr ? adds[run] : all_add;
    log.offsets[slot + 1] = end;
    if (slot == 0) log.offsets[0] = 0;
    return slot > 0 && slot == former_runs && row <= log.rows[slot - 1];
  }

  CAIRN_KERNEL Index sorted_place(Range terms, Index term, AppendFindings& found) const {
    const Index column = runs.columns[term];
    Index twins = 0, lower = 0;
    for (const Index other : Range{terms.first, term}) twins += runs.columns[other] == column ? 1 : 0;
    for (const Index other : terms) lower += runs.columns[other] < column ? 1 : 0;
    if (twins > 0) found.columns_descend = {1};
    return lower + twins;
  }
};

struct MakeRunKeys {
  const Index* rows;
  GlobalIndex origin;
  std::uint64_t* keys;
  Index* order;

  CAIRN_KERNEL void operator()(Index run) const {
    keys[run] = rows[run] - origin;
    order[run] = run;
  }
};

// The runs of a log in an order that keeps those of one row together.
struct OrderedLog {
  LogView log;
  Index runs;
  const Index* order;  // null if that is the log's own

  CAIRN_KERNEL Index run(Index k) const { return order != nullptr ? order[k] : k; }
  CAIRN_KERNEL Index row(Index k) const { return log.rows[run(k)]; }
};

struct ListRuns {
  OrderedLog from;
  Index *rows, *lengths, *starts;

  CAIRN_KERNEL void operator()(Index k) const {
    const Range terms = from.log.terms(from.run(k));
    rows[k] = from.row(k);
    lengths[k] = terms.size();
    starts[k] = terms.first;
  }
};

// The thread of a row's first run applies all of that row's. target.find(row, column) points to an entry.
template <class Target>
struct ApplyRuns {
  OrderedLog from;
  Target target;

  CAIRN_KERNEL void operator()(Index k) const {
    const Index row = from.row(k);
    if (k > 0 && from.row(k - 1) == row) return;
    for (; k < from.runs && from.row(k) == row; ++k) {
      const Index run = from.run(k);
      for (const Index term : from.log.terms(run)) {
        double& entry = *target.find(row, from.log.columns[term]);
        entry = from.log.adds[run] != 0 ? entry + from.log.values[term] : from.log.values[term];
      }
    }
  }
};

}  // namespace cairn::building
