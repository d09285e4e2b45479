// Wells that every rank holds whole as scalar matrices, and one rank's part of them as a caller gives it.
#pragma once

#include <random>

#include "tests/support/numbers.hpp"

namespace cairn {

// Each well is a tree of segments. All wells touch cell 0, and some blocks repeat.
struct RandomWells {
  static constexpr int cell_unknowns = 3, segment_unknowns = 4;

  RandomWells(const Communicator& ranks, Count cells, const std::vector<Count>& segments, unsigned seed = 1,
              Deal how = Deal::even, int first_index = 0)
      : base(first_index), segment_offsets{base}, values_(seed) {
    const Partition own = deal(ranks, static_cast<Count>(segments.size()), how);
    for (CsrArrays* arrays : {&b_arrays, &c_arrays, &d_arrays}) arrays->offsets = {base};
    b.width = c.width = cells * cell_unknowns;
    for (GlobalIndex well = 0; well < own.global_size(); ++well) {
      owned_ = own.first() <= well && well < own.end();
      if (well == own.first()) first_row = d.height();
      if (owned_) segment_offsets.push_back(segment_offsets.back() + segments[well]);
      add_well(cells, segments[well]);
    }
    d.width = d.height();
  }

  Count local_wells() const { return static_cast<Count>(segment_offsets.size()) - 1; }
  // This rank's part of a vector over all wells' unknowns.
  Numbers own_part(const Numbers& whole) const {
    const auto first = whole.begin() + first_row;
    return {first, first + (segment_offsets.back() - base) * segment_unknowns};
  }
  // C^T D^-1 v.
  Numbers through_wells(const Numbers& v) const { return transposed(c) * dense_solution(d, v); }

  HostMatrix b, c, d;
  int base;
  Count first_row = 0;
  std::vector<GlobalIndex> segment_offsets;
  CsrArrays b_arrays, c_arrays, d_arrays;

 private:
  void add_well(Count cells, Count segments) {
    const Count first = d.height() / segment_unknowns;
    std::vector<std::vector<Count>> neighbours(segments);
    for (Count s = 1; s < segments; ++s) {
      const Count outlet = pattern_() % 4 == 0 ? static_cast<Count>(pattern_() % s) : s - 1;
      neighbours[s].push_back(outlet);
      neighbours[outlet].push_back(s);
    }
    for (Count s = 0; s < segments; ++s) {
      std::vector<Count> perforated(pattern_() % 3);
      for (Count& cell : perforated) cell = static_cast<Count>(pattern_() % cells);
      add_row(b, b_arrays, cell_unknowns, perforated, 0);
      if (s == 0) perforated.insert(perforated.end(), {0, 0});
      add_row(c, c_arrays, cell_unknowns, perforated, 0);
      neighbours[s].push_back(s);
      add_row(d, d_arrays, segment_unknowns, neighbours[s], first);
      // The large entries lie off the diagonal, so that rows must be exchanged.
      for (int i = 0; i < segment_unknowns; ++i) {
        const int j = (i + 1) % segment_unknowns;
        d.rows[(first + s) * segment_unknowns + i][(first + s) * segment_unknowns + j] += 6;
        if (owned_) d_arrays.values.end()[(i - segment_unknowns) * segment_unknowns + j] += 6;
      }
    }
  }

  void add_row(HostMatrix& matrix, CsrArrays& arrays, int width, const std::vector<Count>& columns, Count shift) {
    const Count first = matrix.height();
    matrix.rows.resize(first + segment_unknowns);
    for (const Count column : columns) {
      if (owned_) arrays.columns.push_back(column + base);
      for (int k = 0; k < segment_unknowns * width; ++k) {
        const double value = std::uniform_real_distribution(-1.0, 1.0)(values_);
        matrix.rows[first + k / width][(column + shift) * width + k % width] += value;
        if (owned_) arrays.values.push_back(value);
      }
    }
    if (owned_) arrays.offsets.push_back(static_cast<Count>(arrays.columns.size()) + base);
  }

  std::mt19937 pattern_, values_;
  bool owned_ = false;
};

}  // namespace cairn
