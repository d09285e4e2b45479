// Finds the diagonals in which a matrix has entries, and fills their arrays. The main one and the ghosts are left out.
#pragma once

#include "device/numbers.hpp"
#include "sparse/any_csr.hpp"
#include "sparse/sliced/diagonals_view.hpp"

namespace cairn {

// The distances of entries from the main diagonal, in no order. A free slot holds 0.
struct OffsetSet {
  static constexpr Index slots = 64;
  Index* offsets;  // one more says that the slots ran out

  CAIRN_KERNEL void add(Index offset) const {
    const Index start = scale_down(scramble(offset), slots);
    for (Index k = start; k < start + slots && relaxed_load(offsets + slots) == 0; ++k) {
      Index found = relaxed_load(offsets + k % slots);
      if (found == 0) found = atomic_compare_swap(offsets + k % slots, 0, offset);
      if (found == 0 || found == offset) return;
    }
    relaxed_store(offsets + slots, 1);
  }
};

struct DiagonalSource {
  CsrView matrix;
  Index rows;
  bool mirrored;

  CAIRN_KERNEL bool is_stored(Index offset) const { return offset > 0 || !mirrored; }

  // Calls visit(offset, value).
  template <class Group, class Visit>
  CAIRN_KERNEL void for_each_coupling(Group lanes, Index row, const Visit& visit) const {
    for_each_entry(lanes, matrix, row, [&](Index column, double value) {
      if (column < rows && column != row) visit(column - row, value);
    });
  }
};

// For one row in each run of `spacing`.
struct SampleOffsets {
  using Widths = Lanes<32>;
  DiagonalSource source;
  Index spacing;
  OffsetSet found;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    source.for_each_coupling(lanes, draw_from_run(item, spacing), [&](Index offset, double /*value*/) {
      if (source.is_stored(offset)) found.add(offset);
    });
  }
};

// The arrays start as zeros. An entry that has no stripe is noted instead. The total is a checksum that vanishes if
// each entry rounds as its mirror image does: a matrix counts as symmetric even if some very small rows are not.
struct FillDiagonals {
  using Widths = Lanes<1, 2, 4>;
  using Total = std::uint32_t;
  DiagonalSource source;
  double scale;
  DiagonalsView diagonals;
  OffsetSet found;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    Index next = source.mirrored ? diagonals.count / 2 : 0;
    Total skew = 0;
    source.for_each_coupling(lanes, row, [&](Index offset, double value) {
      const auto scaled = static_cast<float>(scale * value);
      const std::uint32_t upper = scaled == 0 ? 0 : Couplings::encode(scaled) >> 16;
      const std::uint32_t term = upper * ((2U * row + offset) * 0x9e3779b1U | 1);
      skew += offset > 0 ? term : -term;
      if (!source.is_stored(offset)) return;
      while (next + 1 < diagonals.count && diagonals.stripes[next].offset < offset) ++next;
      const Stripe stripe = diagonals.stripes[next];
      if (stripe.offset != offset) return found.add(offset);
      diagonals.values[stripe.first + row] = static_cast<std::uint16_t>(upper);
      if (diagonals.remainders != nullptr) diagonals.remainders[stripe.first + row] = Couplings::remainder(scaled);
    });
    return skew;
  }
};

// Starts each row one entry before its ghosts. Slices take that one for the diagonal, and leave it out.
struct StartAtGhosts {
  CsrView matrix;
  Index rows;
  Index* starts;

  CAIRN_KERNEL void operator()(Index row) const { starts[row] = ghost_entries(matrix, row, rows).first - 1; }
};

}  // namespace cairn
