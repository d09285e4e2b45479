#include "parcsr/builder/runs.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/assembly/caller_arrays.hpp"

namespace cairn::building {
namespace {

Error stray(const char* kind, GlobalIndex index, const char* what, IndexRange allowed) {
  return Error(Status::invalid_input, kind, " ", index, " is not among ", what, ", ", allowed.first, " to ",
               allowed.end - 1);
}

}  // namespace

Runs::Runs(Context& context, const Bounds& bounds, RunsView given, Memory memory, bool has_columns)
    : context_(context), bounds_(bounds), view_(given), packed_(given.starts == nullptr) {
  const Index count = checked_size(given.count, "rows");
  view_.first_row = bounds.own_rows.first;
  view_.rows = keep(given.rows, count, memory);
  view_.lengths = keep(given.lengths, count, memory);
  view_.starts = keep(given.starts, count, memory);
  survey_ = reduce(context, count, SurveyRuns{view_, for_kernels(bounds.own_rows), for_kernels(bounds.rows)});
  if (survey_.negative.found()) {
    throw Error(Status::invalid_input, "the length and the start of run ", survey_.negative.index,
                " must be 0 or more");
  }
  const Index terms = checked_index(survey_.own.terms + survey_.foreign.terms, "entries");
  extent_ = packed_ ? terms : checked_index(survey_.end.value, "entries");
  if (has_columns) require_array(given.columns, extent_, "columns");
  view_.columns = keep(given.columns, extent_, memory);

  if (!packed_ || view_.lengths == nullptr) return;
  const Array<Index>& starts = kept_.emplace_back(context, count);
  copy(context, view_.lengths, count, starts.data());
  exclusive_scan(context, starts, count);
  view_.starts = starts;
}

const Index* Runs::keep(const Index* array, Count size, Memory memory) {
  return array != nullptr ? kept_.emplace_back(readable(context_, array, size, memory)).data() : nullptr;
}

void Runs::refuse_row(FirstIndex run, IndexRange allowed, const char* what) const {
  if (!run.found()) return;
  const GlobalIndex row = view_.rows != nullptr ? read_back(context_, view_.rows + run.index) : view_.row(run.index);
  throw stray("row", row, what, allowed);
}

void Runs::refuse_foreign_rows() const { refuse_row(survey_.first_foreign, bounds_.own_rows, "this rank's rows"); }

void Runs::refuse_rows_outside() const { refuse_row(survey_.outside, bounds_.rows, "the rows"); }

void Runs::refuse_column(FirstIndex term) const {
  if (!term.found()) return;
  throw stray("column", read_back(context_, view_.columns + term.index), "the columns", bounds_.columns);
}

}  // namespace cairn::building
