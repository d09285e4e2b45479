#include "parcsr/builder/matrix_builder.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "parcsr/assembly/value_plan.hpp"
#include "parcsr/vector_arithmetic_kernels.hpp"

namespace cairn::building {
namespace {

// A log that cannot be adopted is merged once it is longer than this and than the matrix, so that the many terms of
// a finite-element entry do not all wait in memory.
constexpr Index long_log = 1 << 24;

template <class T>
Array<T> without_spare_room(Context& context, const Array<T>& array, Count size) {
  return array.size() == size ? array : clone(context, array.slice(0, size));
}

template <class To, class From>
Array<To> shifted(Context& context, const Array<From>& from, GlobalIndex shift) {
  Array<To> to(context, from.size());
  launch(context, static_cast<Index>(from.size()), ShiftIndices<From, To>{from, shift, to});
  return to;
}

Csr csr_of(const Array<Index>& offsets, const Array<Index>& columns, const Array<double>& values) {
  const auto rows = static_cast<Index>(offsets.size() - 1);
  return {rows, 0, static_cast<Index>(columns.size()), offsets, offsets.slice(1, rows), columns, values};
}

}  // namespace

MatrixBuilder::MatrixBuilder(Context& context, Count local_rows, Count local_columns, Index row_origin,
                             Index column_origin)
    : context_(context),
      rows_(partition_in_32_bits(context.ranks(), local_rows, 0, "rows")),
      columns_(partition_in_32_bits(context.ranks(), local_columns, 0, "columns")),
      changes_{partition_in_32_bits(context.ranks(), local_rows, row_origin, "rows"),
               partition_in_32_bits(context.ranks(), local_columns, column_origin, "columns").all()} {}

Index MatrixBuilder::put(Update update, const RunsView& given, const double* values, Memory memory) {
  const Log& log = changes_.own_so_far();
  if (!log.sorted() && log.terms > long_log && log.terms > stored().nonzeros) merge();
  if (const auto skipped = changes_.try_to_note(context_, update, given, values, memory)) return *skipped;
  const Runs runs(context_, bounds(), given, memory, true);
  require_array(values, runs.extent(), "values");
  return changes_.put(context_, update, runs, readable(context_, values, runs.extent(), memory));
}

void MatrixBuilder::fill(double value) {
  merge();
  own_the_values();
  launch(context_, stored().nonzeros, FillWith{value, stored().values});
  known_finite_ = is_finite(value);
}

void MatrixBuilder::read(const Runs& runs, double* values) {
  runs.refuse_foreign_rows();
  merge();
  runs.refuse_column(
      reduce(context_, runs.view().count, ReadEntries{runs.view(), view(), for_kernels(bounds().columns), values}));
}

Count MatrixBuilder::measure(const Runs& rows, Index* lengths) {
  rows.refuse_foreign_rows();
  merge();
  return reduce(context_, rows.view().count, MeasureStoredRows{rows.view(), view(), lengths});
}

void MatrixBuilder::read_rows(const Runs& rows, const Index* lengths, Index base, Index* columns, double* values) {
  const Index count = rows.view().count;
  const Array<Index> starts(context_, count);
  copy(context_, lengths, count, starts.data());
  exclusive_scan(context_, starts, count);
  launch(context_, count, ReadRows{rows.view(), view(), starts, base - bounds().columns.first, columns, values},
         lanes_for(stored().mean_length(), 2));
}

bool MatrixBuilder::numbers_alike() const {
  return bounds().columns.first == 0 && columns_.local_size() == columns_.global_size();
}

Csr& MatrixBuilder::stored() {
  if (stored_) return *stored_;
  if (!assembled_) return stored_.emplace(Csr::empty(context_, rows_.local_size(), 0));
  shares_values_ = numbers_alike();
  if (shares_values_) return stored_.emplace(assembled_->diag);
  const GlobalCsr global = to_global_order(context_, *assembled_);
  return stored_.emplace(csr_of(shifted<Index>(context_, global.offsets, 0),
                                shifted<Index>(context_, global.columns, bounds().columns.first), global.values));
}

// Solvers may hold the values of an assembled matrix.
void MatrixBuilder::own_the_values() {
  Csr& rows = stored();
  if (shares_values_) rows.values = clone(context_, rows.values);
  shares_values_ = false;
}

void MatrixBuilder::merge() {
  const Log& log = changes_.own(context_);
  if (log.runs == 0) return;
  const bool empty = (!stored_ && !assembled_) || stored().nonzeros == 0;
  const bool grows = empty || reduce(context_, log.runs, FindRunWithNewEntry{log.view(), view()}).found();
  const bool adopts = empty && log.sorted();
  if (grows) {
    const std::optional<Csr> merged = adopts ? adopt(log) : insert_row_by_row(log);
    stored_ = merged ? *merged : sort_together(log);
    shares_values_ = false;
    grown_ = true;
  } else {
    apply_in_place(log);
  }
  known_finite_ = adopts && log.finite;
  changes_.clear_own();
}

Csr MatrixBuilder::adopt(const Log& log) {
  const Index rows = rows_.local_size();
  const Array<Index> offsets =
      log.runs == rows ? without_spare_room(context_, log.offsets, rows + 1) : Array<Index>(context_, rows + 1);
  if (log.runs < rows)
    launch(context_, rows + 1, OffsetsFromLog{log.view(), log.runs, bounds().own_rows.first, offsets});
  return csr_of(offsets, without_spare_room(context_, log.columns, log.terms),
                without_spare_room(context_, log.values, log.terms));
}

void MatrixBuilder::apply_in_place(const Log& log) {
  own_the_values();
  const Array<Index> order = log.order_by_row(context_, bounds().own_rows);
  launch(context_, log.runs, ApplyRuns<StoredRows>{{log.view(), log.runs, order}, view()});
}

std::optional<Csr> MatrixBuilder::insert_row_by_row(const Log& log) {
  const Index rows = rows_.local_size(), room = checked_index(Count{stored().nonzeros} + log.terms, "entries");
  const Array<Index> order = log.order_by_row(context_, bounds().own_rows), starts(context_, rows);
  const OrderedLog from{log.view(), log.runs, order};
  if (reduce(context_, rows, MeasureRoomInRows{from, view(), starts}).found()) return std::nullopt;
  exclusive_scan(context_, starts, rows);
  Csr merged{rows, 0, 0, starts, {context_, rows}, {context_, room}, {context_, room}};
  merged.nonzeros = static_cast<Index>(reduce(context_, rows, InsertRuns{from, view(), merged.view()}));
  return compacted(context_, merged);
}

Csr MatrixBuilder::sort_together(const Log& log) {
  const Csr& former = stored();
  const Index count = checked_index(Count{former.nonzeros} + log.terms, "entries");
  const EntryKeys form{bounds().own_rows.first, bounds().columns.first, bits_for(bounds().columns)};
  const Array<std::uint64_t> keys(context_, count);
  const Array<Index> sources(context_, count), run_of(context_, log.terms);
  launch(context_, former.rows, KeyStoredEntries{view(), form, keys});
  launch(context_, log.runs, KeyLogTerms{log.view(), form, keys.data() + former.nonzeros, run_of});
  launch(context_, count, NumberTerms{sources});
  context_.runtime().sort(context_, keys, sources, count, bits_for(bounds().own_rows) + form.column_bits);

  const Array<Index> entries_before = zeros<Index>(context_, count + 1);
  launch(context_, count, MarkFirstTerms{keys, entries_before});
  exclusive_scan(context_, entries_before, count + 1);
  const Array<Index> offsets(context_, former.rows + 1);
  launch(context_, former.rows + 1, FindRowOffsets{keys, count, form.column_bits, entries_before, offsets});
  Csr merged = Csr::with_offsets(context_, 0, read_back(context_, entries_before.data() + count), offsets);
  launch(context_, count,
         FoldTerms{keys, sources, entries_before, count, form, former.values, former.nonzeros, log.view(), run_of,
                   merged.view()});
  return merged;
}

ParCsr MatrixBuilder::distribute(const Csr& rows) {
  JoinedCsr joined{rows_, columns_, rows, {}};
  if (!numbers_alike()) {
    const LocalColumns local =
        localize(context_, columns_, shifted<GlobalIndex>(context_, rows.columns, -bounds().columns.first));
    joined.local.columns = local.columns;
    joined.column_map = local.column_map;
  }
  joined.local.width = static_cast<Index>(columns_.local_size() + joined.column_map.size());
  return from_global_order(context_, joined);
}

MatrixBuilder::Result MatrixBuilder::assemble() {
  const Communicator& ranks = context_.ranks();
  changes_.deliver(context_);
  merge();
  const bool keeps_pattern = !ranks.any(grown_ || !assembled_);
  const Csr& rows = stored();
  const ParCsr matrix = assembled_ && !grown_ ? with_values(context_, *assembled_, rows.values) : distribute(rows);
  ranks.together([&] {
    if (!known_finite_) require_finite(context_, matrix, rows.values, 0);
  });
  assembled_ = matrix;
  stored_.reset();
  grown_ = false;
  known_finite_ = true;
  return {matrix, keeps_pattern};
}

}  // namespace cairn::building
