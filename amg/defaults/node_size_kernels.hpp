#pragma once

#include "device/numbers.hpp"
#include "parcsr/column_numbering.hpp"

namespace cairn {

struct NodeVotes {
  static constexpr int largest_size = 6;
  Count for_size[largest_size + 1] = {};  // the first counts all rows that vote

  CAIRN_ANYWHERE void merge(const NodeVotes& other) {
    for (int size = 0; size <= largest_size; ++size) for_size[size] += other.for_size[size];
  }
};

// One row in each run of `stride` global rows votes: for each size of node with which it takes a constant on any one
// component to zero, and couples them.
struct VoteOnNodeSize {
  using Total = NodeVotes;
  static constexpr Index longest_row = 1024;
  CsrView a;
  ColumnNumbering numbering;
  const double* magnitudes;
  Index rows;
  GlobalIndex first_run;
  Index stride;

  CAIRN_KERNEL NodeVotes operator()(Index sample) const {
    const GlobalIndex run = first_run + sample;
    const GlobalIndex place = run * stride + scale_down(scramble(static_cast<Index>(run)), stride) - numbering.first;
    NodeVotes votes;
    if (place < 0 || place >= rows) return votes;
    const auto row = static_cast<Index>(place);
    if (a.entries(row).size() < 2 || a.entries(row).size() > longest_row) return votes;
    votes.for_size[0] = 1;
    for (int size = 2; size <= NodeVotes::largest_size; ++size) votes.for_size[size] = fits(row, size) ? 1 : 0;
    return votes;
  }

 private:
  CAIRN_KERNEL bool fits(Index row, int size) const {
    for (int component = 0; component < size; ++component) {
      double sum = 0, magnitude = 0;
      for_each_entry(a, a.entries(row), [&](Index column, double value) {
        if (static_cast<int>(numbering.global(column) % size) != component) return;
        sum += value;
        magnitude += fabs(value);
      });
      if (fabs(sum) > 1e-3 * magnitude || magnitude < 1e-3 * magnitudes[row]) return false;
    }
    return true;
  }
};

}  // namespace cairn
