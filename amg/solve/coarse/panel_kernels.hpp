// InvertDense on many groups, with the same pivots. A launch eliminates one panel of columns. Each group repeats the
// panel's steps for a strip of columns of its own, and each lane holds one row of both in its registers.
//
// The matrix is stored by columns. Rows stay with their lanes, and exchange only their places.
#pragma once

#include "amg/solve/coarse/dense_kernels.hpp"

namespace cairn {

// The matrix after some steps.
struct PartlyInverted {
  double* columns;
  Index* places;
};

struct ScaleForPanels {
  UnitScaling scaling;
  PartlyInverted start;

  CAIRN_KERNEL void operator()(Index element) const {
    const Index i = element % scaling.size, j = element / scaling.size;
    start.columns[element] = scaling.unit(i) * scaling.at(i, j) * scaling.unit(j);
    if (j == 0) start.places[i] = i;
  }
};

struct UnscaleFromPanels {
  UnitScaling scaling;
  PartlyInverted end;
  double* inverse;

  CAIRN_KERNEL void operator()(Index element) const {
    const Index size = scaling.size, row = element / size, j = element % size, i = end.places[row];
    inverse[i * size + j] = scaling.unit(i) * end.columns[end.places[j] * size + row] * scaling.unit(j);
  }
};

// A group has a lane for each row.
struct EliminatePanel {
  static constexpr int most_rows = 1024, panel = 16, strip = 4;
  using Widths = Lanes<128, 256, 512, most_rows>;
  static constexpr bool uses_scratch = true;

  UnitScaling scaling;
  Index first;  // of the panel's columns
  PartlyInverted before, after;

  // Each step turns the panel by one column, so that the pivot's is always the first.
  struct alignas(16) Row {
    double at[panel + strip];
  };
  // Steps take the two rows in turn, so that one may be written while the other is still read.
  struct Board {
    Row shown[2];
    Index pivot_rows[panel];
  };

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    auto& board = *reinterpret_cast<Board*>(lanes.scratch());
    const Index steps = smaller(panel, scaling.size - first);
    Row own = load(lanes.rank(), item * strip);
    Index place = lanes.rank() < scaling.size ? before.places[lanes.rank()] : -1;
    CAIRN_NO_UNROLL
    for (const Index step : Range{0, steps}) {
      const Index k = first + step;
      show(lanes, board, step, place, own);
      const Row& shown = board.shown[step % 2];
      double pivot = shown.at[0];
      if (!PivotRule::is_safe(pivot)) {
        place = exchanged(lanes, place, k, own.at[0], pivot);
        lanes.sync();
        show(lanes, board, step, place, own);
        pivot = shown.at[0];
        if (!PivotRule::is_safe(pivot)) {
          const double part = place >= 0 && place < k ? own.at[0] * in_pivot_row(board, step, place) : 0;
          pivot = PivotRule::usable(pivot, 1 + lanes.sum(fabs(part)), scaling.matrix[k * scaling.size + k]);
        }
      }
      if (place >= 0) eliminate(own, place == k, shown, 1 / pivot);
    }
    if (place < 0) return;
    store(own, lanes.rank(), item * strip, steps);
    if (item == 0) after.places[lanes.rank()] = place;
  }

 private:
  CAIRN_KERNEL double element(Index row, Index column) const {
    return row < scaling.size && column < scaling.size ? before.columns[column * scaling.size + row] : 0;
  }

  CAIRN_KERNEL Row load(Index row, Index first_of_strip) const {
    Row loaded;
    CAIRN_UNROLL
    for (int j = 0; j < panel + strip; ++j) {
      loaded.at[j] = element(row, j < panel ? first + j : first_of_strip + j - panel);
    }
    return loaded;
  }

  // A strip that lies within the panel takes its values from there.
  CAIRN_KERNEL void store(const Row& own, Index row, Index first_of_strip, Index steps) const {
    const bool in_panel = first_of_strip >= first && first_of_strip < first + panel;
    CAIRN_UNROLL
    for (int j = 0; j < panel + strip; ++j) {
      const Index column = j < panel ? first + (j + steps) % panel : first_of_strip + j - panel;
      if ((j < panel) == in_panel && column / strip == first_of_strip / strip && column < scaling.size) {
        after.columns[column * scaling.size + row] = own.at[j];
      }
    }
  }

  template <class Group>
  CAIRN_KERNEL void show(Group lanes, Board& board, Index step, Index place, const Row& own) const {
    if (place == first + step) {
      board.shown[step % 2] = own;
      board.pivot_rows[step] = lanes.rank();
    }
    lanes.sync();
  }

  // Collective. This lane's place once the best candidate has place k.
  template <class Group>
  CAIRN_KERNEL static Index exchanged(Group lanes, Index place, Index k, double candidate, double pivot) {
    const double largest = lanes.max(place >= k ? fabs(candidate) : 0);
    const Index best = lanes.min(place >= k && fabs(candidate) == largest ? place : most_rows);
    if (best == most_rows || !PivotRule::gives_way(pivot, largest)) return place;
    if (place == k) return best;
    return place == best ? k : place;
  }

  // In an earlier column. One before the panel has yet to take this launch's steps.
  CAIRN_KERNEL double in_pivot_row(const Board& board, Index step, Index column) const {
    const double* const turned = board.shown[step % 2].at + panel - step;
    if (column >= first) return turned[column - first];
    double value = element(board.pivot_rows[step], column);
    for (const Index earlier : Range{0, step}) value += turned[earlier] * element(board.pivot_rows[earlier], column);
    return value;
  }

  CAIRN_KERNEL static void eliminate(Row& own, bool has_pivot, const Row& shown, double inverse_pivot) {
    const double factor = has_pivot ? inverse_pivot : -own.at[0] * inverse_pivot;
    if (has_pivot) own = {};
    CAIRN_UNROLL
    for (int j = 1; j < panel + strip; ++j) own.at[j < panel ? j - 1 : j] = own.at[j] + factor * shown.at[j];
    own.at[panel - 1] = factor;
  }
};

}  // namespace cairn
