// A counting sort by row: each triplet draws a ticket in its row, goes to the row's offset plus that ticket, and then
// finds its rank among the row's few others. The ranks do not depend on who drew which ticket.
#pragma once

#include "device/atomic.hpp"
#include "sparse/triplets.hpp"

namespace cairn {

struct TripletSurvey {
  FirstIndex bad_row, bad_column, descent;
  Largest<Index> ticket;

  CAIRN_ANYWHERE void merge(const TripletSurvey& other) {
    bad_row.merge(other.bad_row);
    bad_column.merge(other.bad_column);
    descent.merge(other.descent);
    ticket.merge(other.ticket);
  }
};

struct SurveyTriplets {
  using Total = TripletSurvey;
  TripletIndices given;
  Index rows, columns;
  SortedTripletsView format;
  std::uint64_t* keys;
  Index* row_tallies;  // if null, the tickets are the triplets' own numbers
  Index* tickets;

  CAIRN_KERNEL TripletSurvey operator()(Index k) const {
    const GlobalIndex given_row = given.rows[k];
    const GlobalIndex given_column = given.columns[k];
    TripletSurvey survey;
    if (!within(given_row, rows)) survey.bad_row = {k};
    if (!within(given_column, columns)) survey.bad_column = {k};
    if (survey.bad_row.found() || survey.bad_column.found()) return survey;
    if (k > 0 && (given.rows[k - 1] == given_row ? given.columns[k - 1] > given_column : given.rows[k - 1] > given_row))
      survey.descent = {k};

    const auto row = static_cast<Index>(given_row - given.base);
    keys[k] = format.key_of(row, static_cast<Index>(given_column - given.base));
    tickets[k] = survey.ticket.value = row_tallies == nullptr ? k : atomic_add(row_tallies + row, 1);
    return survey;
  }

  CAIRN_KERNEL bool within(GlobalIndex index, Index size) const {
    return index >= given.base && index - given.base < size;
  }
};

// Of a size that one store writes.
struct alignas(16) GroupedTriplet {
  std::uint64_t column_and_source;
  Index row, unused;
};

struct GroupByRow {
  SortedTripletsView unsorted;
  const Index* row_offsets;
  const Index* tickets;
  GroupedTriplet* grouped;

  CAIRN_KERNEL void operator()(Index k) const {
    const Index row = unsorted.row(k);
    const auto column = static_cast<std::uint64_t>(unsorted.column(k));
    grouped[row_offsets[row] + tickets[k]] = {column << 32 | static_cast<std::uint64_t>(k), row, 0};
  }
};

struct RankWithinRows {
  const GroupedTriplet* grouped;
  const Index* row_offsets;
  SortedTripletsView format;
  std::uint64_t* keys;
  Index* sources;

  CAIRN_KERNEL void operator()(Index k) const {
    const GroupedTriplet own = grouped[k];
    const Range others{row_offsets[own.row], row_offsets[own.row + 1]};
    Index place = others.first;
    for (const Index other : others) place += grouped[other].column_and_source < own.column_and_source ? 1 : 0;
    keys[place] = format.key_of(own.row, static_cast<Index>(own.column_and_source >> 32));
    sources[place] = static_cast<Index>(own.column_and_source & 0xffffffffU);
  }
};

struct NumberTriplets {
  Index* numbers;

  CAIRN_KERNEL void operator()(Index k) const { numbers[k] = k; }
};

}  // namespace cairn
