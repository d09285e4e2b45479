#pragma once

#include "amg/setup/pattern_kernels.hpp"
#include "device/numbers.hpp"

namespace cairn {

struct RowFacts {
  double diagonal = 0, sum = 0;
  double magnitude = 0;  // the sum of |a_ij|

  CAIRN_ANYWHERE void merge(const RowFacts& other) {
    diagonal += other.diagonal;
    sum += other.sum;
    magnitude += other.magnitude;
  }
  CAIRN_ANYWHERE double sign() const { return diagonal < 0 ? -1 : 1; }
  // The magnitude of the entries whose sign is opposite to the diagonal's.
  CAIRN_ANYWHERE double opposing() const { return (magnitude - sign() * sum) / 2; }
  // The part of the off-diagonal magnitude that has the diagonal's sign.
  CAIRN_ANYWHERE double positive_share() const {
    const double off_diagonal = magnitude - fabs(diagonal);
    return off_diagonal > 1e-8 * fabs(diagonal) ? 1 - opposing() / off_diagonal : 0;
  }
  // An identity or penalty row, which one sweep solves.
  CAIRN_ANYWHERE bool is_inert() const { return magnitude <= 1.001 * fabs(diagonal); }
};

struct RowFactsView {
  double *diagonals, *sums, *magnitudes;

  // A grid that has given its diagonals up has positive ones. They read as 0, which has their sign().
  CAIRN_KERNEL bool has_diagonals() const { return diagonals != nullptr; }
  CAIRN_KERNEL RowFacts operator[](Index row) const {
    return {has_diagonals() ? diagonals[row] : 0, sums[row], magnitudes[row]};
  }
  CAIRN_KERNEL void set(Index row, const RowFacts& facts) const {
    diagonals[row] = facts.diagonal;
    sums[row] = facts.sum;
    magnitudes[row] = facts.magnitude;
  }
};

template <class View>
struct StudyRows {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  View a;
  RowFactsView facts;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    study(lanes, row, [](Index /*column*/, double /*value*/) {});
  }

  template <class Group, class Visit>
  CAIRN_KERNEL RowFacts study(Group lanes, Index row, const Visit& visit) const {
    RowFacts found;
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      found.merge({column == row ? value : 0, value, fabs(value)});
      visit(column, value);
    });
    found = lanes.sum(found);
    if (lanes.leader()) facts.set(row, found);
    return found;
  }
};

// What becomes of a Galerkin product. Rounded entries stay plain, but have the values that packed ones would.
enum class CoarseEntries : std::uint8_t { exact, rounded, packed };

// StudyRows for such a product, which it changes in place. The diagonal takes up what the other entries lose.
// If it comes packed, what each row has lost already lies in the place of its diagonal among the facts.
struct StudyCoarseRows {
  using Widths = StudyRows<CsrView>::Widths;
  AnyCsrView a;
  RowFactsView facts, fine;
  const Index* fine_rows;
  CoarseEntries wanted;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    PackedEntry* const words = a.words();
    double* const values = a.values.first;
    const bool packs = wanted == CoarseEntries::packed;
    const Index fine_row = fine_rows[row];
    const double fine_magnitude = fine.magnitudes[fine_row];
    const Range own = lanes.share(a.entries(row));
    Index place = own.first, place_of_diagonal = -1;
    const double loss = a.packed() && lanes.leader() ? facts.diagonals[row] : 0;
    RowFacts found{loss, loss, 0};  // at first with the magnitude of the others alone
    for_each_entry(a, own, [&](Index column, double value) {
      const PackedEntry entry = PackedEntry::of(column, value);
      const double kept = column == row ? 0 : (wanted == CoarseEntries::exact ? value : entry.value());
      found.merge({value - kept, value, fabs(kept)});
      if (packs && !a.packed()) words[place] = entry;
      if (wanted == CoarseEntries::rounded && column != row) values[place] = kept;
      if (column == row) place_of_diagonal = place;
      place += own.stride;
    });
    found = lanes.sum(found);
    if (!lanes.any(place_of_diagonal >= 0)) {
      if (lanes.leader()) facts.set(row, {0, found.sum, found.magnitude});
    } else if (place_of_diagonal >= 0) {
      const RowFacts settled = without_noise(found, fine_row, fine_magnitude);
      facts.set(row, settled);
      if (packs) words[place_of_diagonal] = PackedEntry::of_upper_half(row, settled.diagonal);
      const bool changed = wanted == CoarseEntries::rounded || settled.diagonal != found.diagonal;
      if (!packs && changed) values[place_of_diagonal] = settled.diagonal;
    }
  }

 private:
  // A sum that is only the rounding of the finer level's entries is made zero, through the diagonal, before it can pile
  // up and hide a null vector. A closed region that has shrunk to one point is left with nothing but such rounding, and
  // gets a diagonal of its fine point's size.
  CAIRN_KERNEL RowFacts without_noise(const RowFacts& found, Index fine_row, double fine_magnitude) const {
    const double others = found.magnitude, magnitude = others + fabs(found.diagonal), sum = fabs(found.sum);
    if (sum > 2e-13 * fine_magnitude || (others > 0 && sum <= 2e-16 * magnitude))
      return {found.diagonal, found.sum, magnitude};
    const double diagonal = others > 0 ? found.diagonal - found.sum : fine[fine_row].sign() * fine_magnitude / 2;
    return {diagonal, others > 0 ? 0 : diagonal, others + fabs(diagonal)};
  }
};

}  // namespace cairn
