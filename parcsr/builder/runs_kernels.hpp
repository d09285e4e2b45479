#pragma once

#include "parcsr/assembly/assembly_kernels.hpp"

namespace cairn::building {

// As cairn_runs, whose comments say what null stands for. A vector has no columns.
struct RunsView {
  Index count;
  const Index *rows, *lengths, *starts, *columns;
  GlobalIndex first_row;

  CAIRN_ANYWHERE GlobalIndex row(Index run) const { return rows != nullptr ? rows[run] : first_row + run; }
  CAIRN_ANYWHERE Index length(Index run) const { return lengths != nullptr ? lengths[run] : 1; }
  CAIRN_ANYWHERE Index column(Index term) const { return columns != nullptr ? columns[term] : 0; }
  // For runs that have their starts, or no lengths.
  CAIRN_ANYWHERE Range terms(Index run) const {
    const Index start = starts != nullptr ? starts[run] : run;
    return {start, start + length(run)};
  }
};

struct RunCounts {
  Count runs = 0, terms = 0;

  CAIRN_ANYWHERE void merge(const RunCounts& other) {
    runs += other.runs;
    terms += other.terms;
  }
};

// Empty runs count for nothing but `descent`.
struct RunSurvey {
  RunCounts own, foreign;
  Largest<Count> end;  // of runs with starts
  FirstIndex negative, first_foreign, outside, descent;

  CAIRN_ANYWHERE void merge(const RunSurvey& other) {
    own.merge(other.own);
    foreign.merge(other.foreign);
    end.merge(other.end);
    negative.merge(other.negative);
    first_foreign.merge(other.first_foreign);
    outside.merge(other.outside);
    descent.merge(other.descent);
  }
};

struct SurveyRuns {
  using Total = RunSurvey;
  RunsView runs;
  GlobalRange own, all;

  CAIRN_KERNEL RunSurvey operator()(Index run) const {
    const GlobalIndex row = runs.row(run);
    const Count length = runs.length(run), start = runs.starts != nullptr ? runs.starts[run] : 0;
    RunSurvey survey;
    if (run > 0 && row <= runs.row(run - 1)) survey.descent = {run};
    if (length < 0 || start < 0) survey.negative = {run};
    if (length <= 0) return survey;
    survey.end = {start + length};
    if (own.holds(row)) {
      survey.own = {1, length};
    } else {
      survey.foreign = {1, length};
      survey.first_foreign = {run};
      if (!all.holds(row)) survey.outside = {run};
    }
    return survey;
  }
};

}  // namespace cairn::building
