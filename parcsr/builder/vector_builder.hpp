// A vector that is filled in many calls. cairn/builder.h documents what they mean.
#pragma once

#include "parcsr/builder/changes.hpp"

namespace cairn::building {

class VectorBuilder {
 public:
  // Collective.
  VectorBuilder(Context& context, const Array<double>& vector, Index origin);

  // Returns how many rows it skipped.
  Index put(Update update, const RunsView& given, const double* values, Memory memory);
  // Collective.
  void assemble();

 private:
  Index put_at_large(Update update, const RunsView& given, const double* values, Memory memory);
  void apply_log();

  Context& context_;
  Array<double> vector_;
  Changes changes_;
};

// `values` lies in the back end's memory.
void read_entries(Context& context, const Array<double>& vector, const Runs& rows, double* values);

}  // namespace cairn::building
