#include "parcsr/builder/vector_builder.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/builder/vector_builder_kernels.hpp"

namespace cairn::building {

VectorBuilder::VectorBuilder(Context& context, const Array<double>& vector, Index origin)
    : context_(context),
      vector_(vector),
      changes_(partition_in_32_bits(context.ranks(), vector.size(), origin, "rows"), std::nullopt) {}

Index VectorBuilder::put(Update update, const RunsView& given, const double* values, Memory memory) {
  const std::optional<Index> noted = changes_.try_to_note(context_, update, given, values, memory);
  const Index skipped = noted ? *noted : put_at_large(update, given, values, memory);
  apply_log();
  return skipped;
}

Index VectorBuilder::put_at_large(Update update, const RunsView& given, const double* values, Memory memory) {
  const Runs rows(context_, changes_.bounds(), given, memory, false);
  require_array(values, rows.extent(), "values");
  const Array<double> numbers = readable(context_, values, rows.extent(), memory);
  const auto foreign = static_cast<Index>(rows.survey().foreign.runs);
  const bool adds = update == Update::add;
  if (rows.survey().descent.found() || (adds && foreign > 0)) return changes_.put(context_, update, rows, numbers);
  apply_log();
  launch(context_, given.count,
         ScatterEntries{rows.view(), numbers, adds, {vector_, for_kernels(changes_.bounds().own_rows)}});
  return foreign;
}

void VectorBuilder::assemble() {
  changes_.deliver(context_);
  apply_log();
}

void VectorBuilder::apply_log() {
  const Log& log = changes_.own(context_);
  const IndexRange own = changes_.bounds().own_rows;
  const Array<Index> order = log.order_by_row(context_, own);
  launch(context_, log.runs, ApplyRuns<StoredVector>{{log.view(), log.runs, order}, {vector_, for_kernels(own)}});
  changes_.clear_own();
}

void read_entries(Context& context, const Array<double>& vector, const Runs& rows, double* values) {
  rows.refuse_foreign_rows();
  launch(context, rows.view().count, GatherEntries{rows.view(), {vector, for_kernels(rows.bounds().own_rows)}, values});
}

}  // namespace cairn::building
