// What a kernel can do with a matrix in the layout of slice.hpp.
#pragma once

#include "sparse/sliced/diagonals_view.hpp"
#include "sparse/sliced/slot_product.hpp"

namespace cairn {

using SlicedWidths = Lanes<1, 2, 4, 8, 32>;

// A lane whose row has been multiplied already.
template <class Real>
struct KnownProduct : SingleLane {
  CAIRN_KERNEL explicit KnownProduct(Real product) : value(product) {}
  Real value;
};

template <class Real, class Content>
struct SlicedView {
  static constexpr int wide_lines = lines_of_wide_step<Real>;

  const Slice* slices;
  const std::uint32_t* words;
  const Index* bases;  // one for each line
  int parts_log2;
  bool of_floats = false;                    // though Real is double: the slices are those of a matrix in floats
  const std::int16_t* remainders = nullptr;  // of each word, if the couplings keep them
  DiagonalsView diagonals = {};  // if it has any, a row has one slot, and the slices hold only ghosts or are null

  CAIRN_KERNEL bool holds_floats() const { return std::is_same_v<Real, float> || of_floats; }

  // Collective, in a launch of the matrix's shape. The sum of a_ij x_j, or of a_ij (x_j - centre), over a row. It is
  // `refined` by the remainders.
  template <bool refined = false, class Group>
  CAIRN_KERNEL Real product(Group lanes, Index row, const Real* x, Real centre = 0) const {
    // A row of weights that has one lane is short.
    constexpr int batch = CAIRN_GPU_COMPILER ? (Content::differences || Group::concurrent ? 8 : 4) : 1;
#if defined(__CUDA_ARCH__)
    return lanes.sum(slot_product<refined, batch>(row * lanes.size() + lanes.rank(), x, centre));
#else
    Real sum = 0;
    for (const int part : lanes.share({0, 1 << parts_log2})) {
      sum += slot_product<refined, batch>((row << parts_log2) + part, x, centre);
    }
    return lanes.sum(sum);
#endif
  }

  CAIRN_KERNEL Real product(KnownProduct<Real> known, Index /*row*/, const Real* /*x*/, Real /*centre*/ = 0) const {
    return known.value;
  }

  // Calls visit(column, value) for this lane's share of a row, and for some padding, whose values are 0.
  template <class Group, class Visit>
  CAIRN_KERNEL void for_each_entry(Group lanes, Index row, const Visit& visit) const {
    for (const int part : lanes.share({0, 1 << parts_log2})) {
      if (Content::differences) diagonals.for_each_entry(row, [&](Index column, Real value) { visit(column, value); });
      if (slices == nullptr) return;
      const Index slot = (row << parts_log2) + part;
      const Slice slice = slices[static_cast<std::uint32_t>(slot) / slice_slots];
      const int lane = slot & (slice_slots - 1);
      const auto visit_word = [&](std::uint32_t column, std::uint32_t word) {
        visit(static_cast<Index>(column), static_cast<Real>(Content::unit * Content::decode(word)));
      };
      const std::uint32_t* line = start(slice);
      if (!holds_floats()) {
        visit_wide<double>(slice, lane, visit);
      } else if (slice.form() == SliceForm::wide) {
        visit_wide<float>(slice, lane, visit);
      } else if (slice.form() == SliceForm::narrow) {
        for (Index step = 0; step < slice.steps(); ++step, line += slice_slots) {
          visit_word(bases[slice.first_line + step] + (line[lane] & 0xffffU), line[lane]);
        }
      } else if (slice.form() == SliceForm::by_nodes) {
        for (Index step = 0; step < slice.steps(); ++step) {
          const NodeEntries node = NodeEntries::at(line + step * NodeEntries::entries * slice_slots + lane);
          CAIRN_NO_UNROLL
          for (int k = 0; k < NodeEntries::entries; ++k) {
            const std::uint32_t word = line[(step * NodeEntries::entries + k) * slice_slots + lane];
            visit(node.first_column() + k, static_cast<Real>(NodeEntries{{word}}.value(0)));
          }
        }
      } else {
        const auto parts = jagged(slice);
        for (Index turn = 0, before = 0; 2 * turn < slice.steps() && (parts.masks[turn] >> lane & 1) != 0; ++turn) {
          const Count first = 2 * Count{before + parts.place_in_step(parts.masks[turn], lane)};
          CAIRN_NO_UNROLL
          for (Count place = first; place < first + 2; ++place) {
            visit_word(line[1] + parts.offset(parts.words[place], parts.uppers[place]), parts.words[place]);
          }
          before += count_bits(parts.masks[turn]);
        }
      }
    }
  }

  CAIRN_KERNEL const std::uint32_t* start(Slice slice) const { return words + Count{slice.first_line} * slice_slots; }
  CAIRN_KERNEL Jagged<const std::uint32_t> jagged(Slice slice) const {
    return {start(slice), slice.steps(), static_cast<Index>(*start(slice))};
  }

 private:
  template <bool refined, int batch>
  CAIRN_KERNEL Real slot_product(std::uint32_t slot, const Real* x, Real centre) const {
    Real sum = 0;
    if (Content::differences && diagonals.count > 0) {
      sum = diagonals.product<refined, batch>(slot, x, centre);
      if (slices == nullptr) return sum;
    }
    return sum + slice_product<refined, batch>(slot, x, centre);
  }

  template <bool refined, int batch>
  CAIRN_KERNEL Real slice_product(std::uint32_t slot, const Real* x, Real centre) const {
    const Slice slice = slices[slot / slice_slots];
    const SlotProduct<Real, Content, refined, batch> product{start(slice), slice.steps(),
                                                             static_cast<int>(slot % slice_slots), x, centre};
    const std::int16_t* const kept = refined ? remainders + Count{slice.first_line} * slice_slots : nullptr;
    if (!holds_floats()) return product.template wide<double>(nullptr);
    if (slice.form() == SliceForm::jagged) return product.jagged(kept);
    if (slice.form() == SliceForm::narrow) return product.narrow(bases + slice.first_line, kept);
    if (refined || slice.form() == SliceForm::wide) return product.template wide<float>(kept);
    return product.by_nodes();
  }

  template <class Stored, class Visit>
  CAIRN_KERNEL void visit_wide(Slice slice, int lane, const Visit& visit) const {
    const std::uint32_t* line = start(slice);
    for (Index step = 0; step < slice.steps(); ++step, line += lines_of_wide_step<Stored> * slice_slots) {
      visit(static_cast<Index>(line[lane]),
            static_cast<Real>(reinterpret_cast<const Stored*>(line + slice_slots)[lane]));
    }
  }
};

// The one product that a kernel makes of each row.
template <class Real, class Content>
struct SlicedOperands {
  SlicedView<Real, Content> matrix;
  const Real* x;

  Real centre(Index row) const { return Content::differences ? x[row] : 0; }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/sliced/host/slice_product.hpp"
#endif
