// Truncation of a compact matrix in two passes. The first marks the entries that clear a row's cutoff, which each path
// finds in its own way, and works out their scale. The second copies them.
#pragma once

#include "device/bits.hpp"
#include "sparse/truncation/truncation_cutoff.hpp"

namespace cairn {

constexpr int thread_path_limit = 8;

// What the first pass leaves: a bit for each entry, in words that no two rows share, and each row's scale and length.
struct Marks {
  static constexpr Index word_bits = 32;
  static Count words_for(const Csr& matrix) { return Count{matrix.nonzeros} / word_bits + matrix.rows; }

  std::uint32_t* words;
  double* scales;
  Index* lengths;

  CAIRN_KERNEL std::uint32_t* first_word(Index row, Index start) const {
    return words + row + static_cast<std::uint32_t>(start) / word_bits;
  }
};

template <class Path>
struct RowMarker {
  struct Sums {
    double former = 0, kept = 0, kept_magnitudes = 0;

    CAIRN_KERNEL void merge(const Sums& other) {
      former += other.former;
      kept += other.kept;
      kept_magnitudes += other.kept_magnitudes;
    }
  };

  CsrView matrix;
  TruncationRule rule;
  ColumnOrder order;
  Marks marks;

  // `values` are the row's, or a copy of them.
  template <class Group>
  CAIRN_KERNEL void mark(Group lanes, Index row, Range entries, double* values) const {
    const Cutoff cutoff = Path::find(lanes, {matrix.columns + entries.first, values, entries.size()}, rule, order);
    // Where the thread path applies, sums keep its order, so that every path gives the same bits.
    if (!Group::concurrent || rule.max_entries == 0 || rule.max_entries > thread_path_limit) {
      mark_above(lanes, cutoff, row, entries, values);
    } else if (lanes.leader()) {
      mark_above(SingleLane{}, cutoff, row, entries, values);
    }
  }

  template <class Group>
  CAIRN_KERNEL void mark_above(Group lanes, Cutoff cutoff, Index row, Range entries, const double* values) const {
    const Index* const columns = matrix.columns + entries.first;
    std::uint32_t* word = marks.first_word(row, entries.first);
    Sums sums;
    Index length = 0;
    CAIRN_NO_UNROLL
    for (const Index first : Range{0, entries.size(), Marks::word_bits}) {
      const Range places = lanes.share({0, smaller(Marks::word_bits, entries.size() - first)});
      std::uint32_t bits = 0;
      const auto mark_if = [&](const auto& clears) {
        for (const Index k : places) {
          const double value = values[first + k];
          const bool kept = clears(fabs(value), first + k);
          sums.merge({value, kept ? value : 0, fabs(kept ? value : 0)});
          bits |= (kept ? 1U : 0U) << k;
        }
      };
      if (cutoff.place == Cutoff::no_tie) {
        mark_if([&](double magnitude, Index /*k*/) { return magnitude >= cutoff.magnitude; });
      } else {
        mark_if([&](double magnitude, Index k) {
          return TruncationRule::outranks(magnitude, order(columns[k]), cutoff.magnitude, cutoff.place);
        });
      }
      bits = lanes.sum(bits);
      length += count_bits(bits);
      if (lanes.leader()) *word++ = bits;
    }
    sums = lanes.sum(sums);
    if (!lanes.leader()) return;
    marks.scales[row] =
        length == entries.size() ? 1 : TruncationRule::rescaling(sums.former, sums.kept, sums.kept_magnitudes);
    marks.lengths[row] = length;
  }
};

// A group of lanes for each row.
template <class Path>
struct MarkByGroup {
  using Widths = Lanes<1, 2, 4, 8, 16, whole_warp>;
  RowMarker<Path> marker;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = marker.matrix.entries(row);
    marker.mark(lanes, row, entries, marker.matrix.values + entries.first);
  }
};

// A lane for each row of a run. The group first copies the run's values to scratch if they fit, since lanes that walk
// along their own rows in global memory each read a cache line of their own.
template <class Path>
struct MarkByThread {
  static constexpr Index run = 32;
  using Widths = Lanes<run>;
  static constexpr bool uses_scratch = true;
  RowMarker<Path> marker;
  Index rows, capacity;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const CsrView& matrix = marker.matrix;
    const Range own_rows{item * run, item * run + smaller(run, rows - item * run)};
    const Range span{matrix.starts[own_rows.first], matrix.starts[own_rows.last]};
    if (!Group::concurrent || span.size() > capacity) return mark(lanes, own_rows, span, matrix.values + span.first);
    auto* const staged = reinterpret_cast<double*>(lanes.scratch());
    stage(lanes, matrix.values + span.first, span.size(), staged);
    mark(lanes, own_rows, span, staged);
  }

 private:
  template <class Group>
  CAIRN_KERNEL static void stage(Group lanes, const double* from, Index count, double* to) {
    constexpr int batch = 10;
    CAIRN_NO_UNROLL
    for (const Index first : Range{lanes.rank(), count, batch * lanes.size()}) {
      double values[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) values[b] = b * lanes.size() < count - first ? from[first + b * lanes.size()] : 0;
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        if (b * lanes.size() < count - first) to[first + b * lanes.size()] = values[b];
      }
    }
    lanes.sync();
  }

  template <class Group>
  CAIRN_KERNEL void mark(Group lanes, Range own_rows, Range span, double* values) const {
    for (const Index row : lanes.share(own_rows)) {
      const Range entries = marker.matrix.entries(row);
      marker.mark(SingleLane{}, row, entries, values + (entries.first - span.first));
    }
  }
};

// The lanes take the marked entries in turn, so they write whole sectors.
struct CopyMarked {
  using Widths = Lanes<4, 8>;
  CsrView matrix;
  Marks marks;
  CsrView result;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const double scale = marks.scales[row];
    const std::uint32_t* word = marks.first_word(row, entries.first);
    Index next = result.starts[row];
    CAIRN_NO_UNROLL
    for (Count first = entries.first; first < entries.last; first += Marks::word_bits, ++word) {
      const std::uint32_t bits = *word;
      copy(lanes, without_lowest_bits(bits, lanes.rank()), first, scale, next + lanes.rank());
      next += count_bits(bits);
    }
  }

 private:
  template <class Group>
  CAIRN_KERNEL void copy(Group lanes, std::uint32_t bits, Count first, double scale, Index place) const {
    constexpr int batch = CAIRN_GPU_COMPILER ? 2 : 1;
    CAIRN_NO_UNROLL
    for (; bits != 0; place += batch * lanes.size()) {
      Index columns[batch];
      double values[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        columns[b] = bits != 0 ? matrix.columns[first + lowest_bit(bits)] : -1;
        values[b] = bits != 0 ? matrix.values[first + lowest_bit(bits)] : 0;
        bits = without_lowest_bits(bits, lanes.size());
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        if (columns[b] < 0) continue;
        result.columns[place + b * lanes.size()] = columns[b];
        result.values[place + b * lanes.size()] = scale * values[b];
      }
    }
  }
};

}  // namespace cairn
