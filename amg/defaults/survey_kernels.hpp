#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid_kernels.hpp"
#include "parcsr/symmetry_kernels.hpp"
#include "sparse/zero_sum.hpp"

namespace cairn {

struct Survey {
  Skew skew;
  // These are over the coupled rows, which are those that are not inert.
  Index coupled = 0;
  double positive_share = 0;
  double deficit = 0;                     // how far the sum falls below zero, as a part of the magnitude
  Count octaves = 0, square_octaves = 0;  // of the diagonal
  Index small_diagonals = 0;

  Index hubs = 0, hubs_entries = 0;
  Index zero_diagonals = 0;
  FirstIndex zero_diagonal;
  bool positive = false, negative = false;  // whether some diagonal has that sign
  bool anchored = false;                    // whether some row has neighbours, and a sum other than zero
  Largest<double> diagonal, inverse_diagonal, magnitude_over_diagonal;

  CAIRN_ANYWHERE void merge(const Survey& other) {
    skew.merge(other.skew);
    coupled += other.coupled;
    positive_share += other.positive_share;
    deficit += other.deficit;
    octaves += other.octaves;
    square_octaves += other.square_octaves;
    small_diagonals += other.small_diagonals;
    hubs += other.hubs;
    hubs_entries += other.hubs_entries;
    zero_diagonals += other.zero_diagonals;
    zero_diagonal.merge(other.zero_diagonal);
    positive = positive || other.positive;
    negative = negative || other.negative;
    anchored = anchored || other.anchored;
    diagonal.merge(other.diagonal);
    inverse_diagonal.merge(other.inverse_diagonal);
    magnitude_over_diagonal.merge(other.magnitude_over_diagonal);
  }
};

// StudyRows for the caller's matrix, with a survey of the whole.
struct SurveyRows {
  using Widths = StudyRows<CsrView>::Widths;
  using Total = Survey;
  StudyRows<CsrView> rows;
  ColumnNumbering numbering;
  Index hub_length;

  template <class Group>
  CAIRN_KERNEL Survey operator()(Group lanes, Index row) const {
    Survey survey;
    const RowFacts facts = rows.study(lanes, row, [&](Index column, double value) {
      survey.skew.add(numbering.first + row, numbering.global(column), value);
    });
    if (lanes.leader()) describe(row, facts, survey);
    return survey;
  }

 private:
  CAIRN_KERNEL void describe(Index row, const RowFacts& facts, Survey& survey) const {
    const Index length = rows.a.entries(row).size();
    survey.hubs = length >= hub_length ? 1 : 0;
    survey.hubs_entries = survey.hubs * length;
    const double diagonal = fabs(facts.diagonal);
    if (diagonal == 0) {
      survey.zero_diagonals = 1;
      survey.zero_diagonal = {row};
      return;
    }
    survey.diagonal = {diagonal};
    survey.inverse_diagonal = {1 / diagonal};
    survey.magnitude_over_diagonal = {facts.magnitude * survey.inverse_diagonal.value};
    survey.positive = facts.diagonal > 0;
    survey.negative = facts.diagonal < 0;
    survey.anchored = facts.magnitude > diagonal && !sums_to_zero(facts.sum, facts.magnitude);
    if (facts.is_inert()) return;
    survey.coupled = 1;
    survey.positive_share = facts.positive_share();
    const double excess = facts.sign() * facts.sum;
    survey.deficit = excess < -1e-8 * diagonal ? -excess / facts.magnitude : 0;
    const int octave = exponent_of(diagonal);
    survey.octaves = octave;
    survey.square_octaves = Count{octave} * octave;
    survey.small_diagonals = facts.magnitude >= 16 * diagonal ? 1 : 0;
  }
};

// An unknown that is alone in its row or its column is a boundary condition, and says nothing of the scheme.
struct MeasureSumDefects {
  using Total = SumDefects;
  RowFactsView rows, columns;

  CAIRN_KERNEL SumDefects operator()(Index i) const {
    const RowFacts row = rows[i];
    const RowFacts column = columns[i];
    if (row.is_inert() || column.is_inert()) return {};
    return {fabs(row.sum) / row.magnitude, fabs(column.sum) / column.magnitude};
  }
};

}  // namespace cairn
