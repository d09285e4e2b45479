// From sorted triplets to ELLPACK: number the distinct entries, measure rows and slices, and add each entry's terms
// into its slot.
#pragma once

#include "sparse/ell/ell.hpp"

namespace cairn {

struct MarkEntries {
  SortedTripletsView triplets;
  Index* marks;

  CAIRN_KERNEL void operator()(Index k) const { marks[k] = triplets.opens_entry(k) ? 1 : 0; }
};

struct FindFirstEntries {
  SortedTripletsView triplets;
  const Index* entries_before;
  Index* first_entries;

  CAIRN_KERNEL void operator()(Index row) const {
    first_entries[row] = entries_before[first_not_below(triplets.keys, {0, triplets.count}, triplets.key_of(row, 0))];
  }
};

struct SliceSurvey {
  Count slots = 0;
  Index nonzeros = 0;
  Index longest = 0, longest_row = 0;  // the first of that length

  CAIRN_ANYWHERE void merge(const SliceSurvey& other) {
    slots += other.slots;
    nonzeros += other.nonzeros;
    if (other.longest > longest || (other.longest == longest && other.longest_row < longest_row)) {
      longest = other.longest;
      longest_row = other.longest_row;
    }
  }
};

struct MeasureEllSlices {
  using Widths = Lanes<1, 4, 32>;
  using Total = SliceSurvey;
  const Index* first_entries;
  Index rows, slice_rows;
  Index* counts;
  Index* slice_slots;  // of use only if their total fits

  template <class Group>
  CAIRN_KERNEL SliceSurvey operator()(Group lanes, Index slice) const {
    const Index first = slice * slice_rows;
    SliceSurvey survey;
    for (const Index row : lanes.share({first, first + smaller(slice_rows, rows - first)})) {
      const Index count = counts[row] = first_entries[row + 1] - first_entries[row];
      survey.merge({0, count, count, row});
    }
    const Count slots = Count{lanes.max(survey.longest)} * slice_rows;
    if (lanes.leader()) slice_slots[slice] = static_cast<Index>(survey.slots = slots);
    return survey;
  }
};

// Returns the first triplet of an entry that is not finite.
template <class Value>
struct FillSlots {
  using Total = FirstIndex;
  SortedTripletsView triplets;
  const Value* terms;
  const Index* entries_before;
  const Index* first_entries;
  EllLayout layout;
  Index* diagonals;
  Index* columns;
  Value* values;

  CAIRN_KERNEL FirstIndex operator()(Index k) const {
    if (!triplets.opens_entry(k)) return {};
    const Index row = triplets.row(k);
    const Index column = triplets.column(k);
    const Index position = entries_before[k] - first_entries[row];
    const Index slot = layout.run(row)[position];
    Value sum = terms[triplets.source(k)];
    for (Index next = k + 1; !triplets.opens_entry(next); ++next) sum = sum + terms[triplets.source(next)];
    columns[slot] = column;
    values[slot] = sum;
    if (column == row) diagonals[row] = position;
    return is_finite(sum) ? FirstIndex{} : FirstIndex{k};
  }
};

}  // namespace cairn
