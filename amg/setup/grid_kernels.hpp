#pragma once

#include "device/numbers.hpp"
#include "parcsr/column_numbering.hpp"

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
  // An identity or penalty row, which one sweep solves.
  CAIRN_ANYWHERE bool is_inert() const { return magnitude <= 1.001 * fabs(diagonal); }
};

struct RowFactsView {
  double *diagonals, *sums, *magnitudes;

  CAIRN_KERNEL RowFacts operator[](Index row) const { return {diagonals[row], sums[row], magnitudes[row]}; }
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
    if (lanes.leader()) {
      facts.diagonals[row] = found.diagonal;
      facts.sums[row] = found.sum;
      facts.magnitudes[row] = found.magnitude;
    }
    return found;
  }
};

struct Survey {
  // The sum of r_ij a_ij over random r_ij = -r_ji, which vanishes for a symmetric matrix, and of its terms' magnitudes.
  double skew = 0, skew_scale = 0;
  // Summed over rows: the part of the off-diagonal magnitude that has the diagonal's sign.
  double agreeing_share = 0;
  // Summed over rows: how far the sum falls below zero, as a part of the magnitude.
  double deficit = 0;
  bool positive = false, negative = false;  // whether some diagonal has that sign
  Largest<double> diagonal, inverse_diagonal, magnitude_over_diagonal;
  FirstIndex zero_diagonal;

  CAIRN_ANYWHERE void merge(const Survey& other) {
    skew += other.skew;
    skew_scale += other.skew_scale;
    agreeing_share += other.agreeing_share;
    deficit += other.deficit;
    positive = positive || other.positive;
    negative = negative || other.negative;
    diagonal.merge(other.diagonal);
    inverse_diagonal.merge(other.inverse_diagonal);
    magnitude_over_diagonal.merge(other.magnitude_over_diagonal);
    zero_diagonal.merge(other.zero_diagonal);
  }
};

// StudyRows for the caller's matrix, with a survey of the whole.
struct SurveyRows {
  using Widths = StudyRows::Widths;
  using Total = Survey;
  StudyRows rows;
  ColumnNumbering numbering;

  template <class Group>
  CAIRN_KERNEL Survey operator()(Group lanes, Index row) const {
    Survey survey;
    const GlobalIndex i = numbering.first + row;
    const RowFacts facts = rows.study(lanes, row, [&](Index column, double value) {
      const GlobalIndex j = numbering.global(column);
      const auto product = static_cast<std::uint32_t>(i + 1) * static_cast<std::uint32_t>(j + 1);
      const double term = j == i ? 0 : value * noise(product + static_cast<std::uint32_t>(i + j));
      survey.skew += j < i ? -term : term;
      survey.skew_scale += fabs(term);
    });
    if (!lanes.leader()) return survey;
    const double diagonal = fabs(facts.diagonal);
    if (diagonal == 0) {
      survey.zero_diagonal = {row};
      return survey;
    }
    survey.diagonal = {diagonal};
    survey.inverse_diagonal = {1 / diagonal};
    survey.magnitude_over_diagonal = {facts.magnitude * survey.inverse_diagonal.value};
    const double off_diagonal = facts.magnitude - diagonal;
    survey.agreeing_share = off_diagonal > 1e-8 * diagonal ? 1 - facts.opposing() / off_diagonal : 0;
    const double excess = facts.sign() * facts.sum;
    survey.deficit = excess < -1e-8 * diagonal ? -excess / facts.magnitude : 0;
    survey.positive = facts.diagonal > 0;
    survey.negative = facts.diagonal < 0;
    return survey;
  }
};

// Sums of |sum| / magnitude over the rows of a matrix and of its transpose.
struct Leaks {
  double of_rows = 0, of_columns = 0;

  CAIRN_ANYWHERE void merge(const Leaks& other) {
    of_rows += other.of_rows;
    of_columns += other.of_columns;
  }
};

// An unknown that is alone in its row or its column is a boundary condition, and says nothing of the scheme.
struct MeasureLeaks {
  using Total = Leaks;
  RowFactsView rows, columns;

  CAIRN_KERNEL Leaks operator()(Index i) const {
    const RowFacts row = rows[i];
    const RowFacts column = columns[i];
    if (row.is_inert() || column.is_inert()) return {};
    return {fabs(row.sum) / row.magnitude, fabs(column.sum) / column.magnitude};
  }
};

}  // namespace cairn
