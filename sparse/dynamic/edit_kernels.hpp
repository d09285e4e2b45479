// Merges sorted edits into their rows. The first edit of each entry acts for all of them, and answers for a splice of
// the new row: the old entries since the entry edited before, its own unless that ends up erased, and, if it is the
// row's last, the rest. A scan of the splices' lengths places them all.
#pragma once

#include "sparse/dynamic/dynamic.hpp"

namespace cairn {

// Two ranges of old places. If the edited entry exists, it lies between them.
struct alignas(16) Splice {
  Index from, place, resume, until;

  CAIRN_KERNEL bool existed() const { return resume > place; }
  CAIRN_KERNEL Index copied() const { return (place - from) + (until - resume); }
};

struct EditSurvey {
  Count written = 0;  // the new lengths of the rows that are touched
  Index inserted = 0, erased = 0;
  Largest<Index> longest;  // none of those rows will be longer
  FirstIndex bad_edit;     // in the caller's order
  FirstIndex not_finite;   // in sorted order

  CAIRN_ANYWHERE void merge(const EditSurvey& other) {
    written += other.written;
    inserted += other.inserted;
    erased += other.erased;
    longest.merge(other.longest);
    bad_edit.merge(other.bad_edit);
    not_finite.merge(other.not_finite);
  }
};

template <class Real>
struct MapEntry {
  bool exists;
  Real value;  // 0 unless it exists

  CAIRN_KERNEL MapEntry after(Edit edit, const Real* operand) const {
    if (edit == Edit::erase) return {false, 0};
    if (edit == Edit::add) return {true, value + *operand};
    return edit == Edit::insert && exists ? *this : MapEntry{true, *operand};
  }
};

// Changes nothing in the matrix.
template <class Real>
struct PlanSplices {
  using Total = EditSurvey;
  LooseRows<Real> matrix;
  SortedTripletsView sorted;
  EditBatch<Real> batch;
  Splice* splices;
  Real* outcomes;
  Index* lengths;

  CAIRN_KERNEL EditSurvey operator()(Index k) const {
    if (!sorted.opens_entry(k)) {
      splices[k] = {};
      lengths[k] = 0;
      return {};
    }
    const Range old{matrix.layout.starts[sorted.row(k)], matrix.layout.ends[sorted.row(k)]};
    Splice splice = locate(k, old);
    MapEntry<Real> entry{splice.existed(), splice.existed() ? matrix.values[splice.place] : 0};
    EditSurvey survey;
    Index next = k;
    do {
      const Index source = sorted.source(next);
      const Edit edit = batch.edits == nullptr ? batch.edit : batch.edits[source];
      if (edit < Edit::insert || edit > Edit::erase) survey.bad_edit.merge({source});
      entry = entry.after(edit, batch.values == nullptr ? nullptr : batch.values + source);
    } while (!sorted.opens_entry(++next));

    if (sorted.opens_row(next)) {
      splice.until = old.last;
      survey.longest = {static_cast<Index>(smaller<Count>(Count{old.size()} + (next - k) + earlier(k), INT32_MAX))};
    }
    splices[k] = splice;
    outcomes[k] = entry.value;
    survey.written = lengths[k] = splice.copied() + (entry.exists ? 1 : 0);
    survey.inserted = entry.exists && !splice.existed() ? 1 : 0;
    survey.erased = splice.existed() && !entry.exists ? 1 : 0;
    if (!is_finite(entry.value)) survey.not_finite = {k};
    return survey;
  }

  CAIRN_KERNEL Splice locate(Index k, Range old) const {
    if (!sorted.opens_row(k)) old.first = first_not_below(matrix.columns, old, sorted.column(k - 1) + 1);
    const Index place = first_not_below(matrix.columns, old, sorted.column(k));
    const Index resume = place + (place < old.last && matrix.columns[place] == sorted.column(k) ? 1 : 0);
    return {old.first, place, resume, resume};
  }

  // Bounds the number of the row's edits before k, within a factor of two.
  CAIRN_KERNEL Count earlier(Index k) const {
    Count reach = 1;
    while (reach <= k && sorted.row(k - static_cast<Index>(reach)) == sorted.row(k)) reach *= 2;
    return reach - 1;
  }
};

// For a batch that leaves the pattern as it is.
template <class Real>
struct OverwriteValues {
  const Splice* splices;
  const Real* outcomes;
  Real* values;

  CAIRN_KERNEL void operator()(Index k) const {
    if (splices[k].existed()) values[splices[k].place] = outcomes[k];
  }
};

template <class Real>
struct WriteSplices {
  using Widths = CopyWidths;
  SortedTripletsView sorted;
  const Splice* splices;
  const Real* outcomes;
  const Index* written_before;
  Index first_free;
  Index* starts;
  Index* ends;
  Index* columns;
  Real* values;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index k) const {
    const Splice splice = splices[k];
    const Range to{first_free + written_before[k], first_free + written_before[k + 1]};
    const Index before = splice.place - splice.from;
    for (const Index n : lanes.share({0, splice.copied()})) {
      const Index from = n < before ? splice.from + n : splice.resume + (n - before);
      const Index place = n < before ? to.first + n : to.last - (splice.copied() - n);
      const Index column = columns[from];
      const Real value = values[from];
      columns[place] = column;
      values[place] = value;
    }
    if (!lanes.leader()) return;
    if (to.size() > splice.copied()) {
      columns[to.first + before] = sorted.column(k);
      values[to.first + before] = outcomes[k];
    }
    if (sorted.opens_row(k)) starts[sorted.row(k)] = to.first;
    if (sorted.opens_row(k + 1)) ends[sorted.row(k)] = to.last;
  }
};

}  // namespace cairn
