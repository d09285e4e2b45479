// A matrix that is filled in many calls. cairn/builder.h documents what they mean.
#pragma once

#include <optional>

#include "parcsr/builder/changes.hpp"
#include "parcsr/builder/matrix_builder_kernels.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn::building {

class MatrixBuilder {
 public:
  // Collective.
  MatrixBuilder(Context& context, Count local_rows, Count local_columns, Index row_origin, Index column_origin);

  const Bounds& bounds() const { return changes_.bounds(); }

  // Returns how many runs it skipped.
  Index put(Update update, const RunsView& given, const double* values, Memory memory);
  void fill(double value);

  // The outputs lie in the back end's memory. `measure` returns the sum of the lengths.
  void read(const Runs& runs, double* values);
  Count measure(const Runs& rows, Index* lengths);
  void read_rows(const Runs& rows, const Index* lengths, Index base, Index* columns, double* values);

  struct Result {
    ParCsr matrix;
    bool keeps_pattern;  // of the result before it, on all ranks
  };
  // Collective.
  Result assemble();

 private:
  // Whether the assembled matrix numbers its columns as the caller does.
  bool numbers_alike() const;
  Csr& stored();
  StoredRows view() { return {stored().view(), bounds().own_rows.first}; }
  void own_the_values();
  ParCsr distribute(const Csr& rows);

  // Applies this rank's log in the first of four ways that fits.
  void merge();
  Csr adopt(const Log& log);
  void apply_in_place(const Log& log);
  std::optional<Csr> insert_row_by_row(const Log& log);
  Csr sort_together(const Log& log);

  Context& context_;
  Partition rows_, columns_;  // from 0
  Changes changes_;
  std::optional<ParCsr> assembled_;
  std::optional<Csr> stored_;  // with the caller's columns; after an assembly it is made again when needed
  bool shares_values_ = false, grown_ = false, known_finite_ = true;
};

}  // namespace cairn::building
