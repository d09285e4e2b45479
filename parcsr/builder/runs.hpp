// The rows and columns that one call of a builder names. A run is some entries of one row, and a term is one of them.
#pragma once

#include "device/array.hpp"
#include "parcsr/builder/runs_kernels.hpp"
#include "parcsr/index_range.hpp"
#include "utilities/bits.hpp"

namespace cairn::building {

// In the caller's numbering.
struct Bounds {
  IndexRange own_rows, rows, columns;
};

// A call's arrays, checked, and where kernels can read them.
class Runs {
 public:
  // Sets the view's `first_row` itself. Columns may be null only if `has_columns` is false.
  Runs(Context& context, const Bounds& bounds, RunsView given, Memory memory, bool has_columns);

  const RunsView& view() const { return view_; }
  const RunSurvey& survey() const { return survey_; }
  const Bounds& bounds() const { return bounds_; }
  // The size of the arrays of columns and values.
  Index extent() const { return extent_; }
  // Whether each run starts where the one before it ends.
  bool packed() const { return packed_; }

  // Each throws if the runs have such a fault.
  void refuse_foreign_rows() const;
  void refuse_rows_outside() const;
  void refuse_column(FirstIndex term) const;

 private:
  const Index* keep(const Index* array, Count size, Memory memory);
  void refuse_row(FirstIndex run, IndexRange allowed, const char* what) const;

  Context& context_;
  Bounds bounds_;
  RunsView view_;
  RunSurvey survey_;
  Index extent_ = 0;
  bool packed_;
  std::vector<Array<Index>> kept_;
};

inline GlobalRange for_kernels(IndexRange range) { return {range.first, range.end}; }

// How many bits the distances within a range need.
inline int bits_for(IndexRange range) { return bits_up_to(range.size()); }

}  // namespace cairn::building
