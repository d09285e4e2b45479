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

  CAIRN_KERNEL RowFacts operator[](Index row) const { return {diagonals[row], sums[row], magnitudes[row]}; }
  CAIRN_KERNEL void set(Index row, const RowFacts& facts) const {
    diagonals[row] = facts.diagonal;
    sums[row] = facts.sum;
    magnitudes[row] = facts.magnitude;
  }
};

struct StudyRows {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  CsrView a;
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

// StudyRows for a Galerkin product. A sum that is only the rounding of the finer level's entries is made zero, through
// the diagonal, before it can pile up and hide a null vector. A closed region that has shrunk to one point is left with
// nothing but such rounding, and gets its fine point's diagonal.
struct StudyCoarseRows {
  using Widths = StudyRows::Widths;
  static constexpr double rounding = 2e-13;
  StudyRows rows;
  RowFactsView fine;
  const Index* fine_rows;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index fine_row = fine_rows[row];
    const double noise = rounding * fine.magnitudes[fine_row];
    const RowFacts found = rows.study(lanes, row, [](Index /*column*/, double /*value*/) {});
    if (!lanes.leader() || fabs(found.sum) > noise) return;
    const double off_diagonal = found.magnitude - fabs(found.diagonal);
    if (off_diagonal > 0 && fabs(found.sum) <= 2e-16 * found.magnitude) return;
    const Index place = place_in_row(rows.a, row, row);
    if (place < 0) return;
    const double diagonal = off_diagonal > 0 ? found.diagonal - found.sum : fine.diagonals[fine_row];
    rows.a.values[place] = diagonal;
    rows.facts.set(row, {diagonal, off_diagonal > 0 ? 0 : diagonal, off_diagonal + fabs(diagonal)});
  }
};

}  // namespace cairn
