#include "parcsr/assembly/row_input.hpp"

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"

namespace cairn {
namespace {

IndexRange shifted(IndexRange range, int base) { return {range.first + base, range.end + base}; }

std::string on_this_rank(const Context& context) {
  return context.ranks().alone() ? "" : concatenate(" on rank ", context.ranks().rank());
}

}  // namespace

void require_within(Context& context, const ReadableIntegers& indices, Index size, IndexRange allowed, const char* name,
                    const std::function<std::string(Index)>& whereabouts, const std::string& counted) {
  const FirstIndex bad = reduce(context, size, FindIndexOutside{indices.view(), {allowed.first, allowed.end}});
  if (!bad.found()) return;
  throw Error(Status::invalid_input, name, "[", bad.index, "]", whereabouts(bad.index), " is ",
              indices.read(context, bad.index), ", out of range: ", counted, ", counting from ", allowed.first);
}

CheckedRows::CheckedRows(Context& context, const Partition& rows, const Partition& columns, int base,
                         const RowInput& input)
    : context_(context), rows_(rows), columns_(columns) {
  const int size = input.block_size;
  view_.base = base;
  view_.block_size = size;
  view_.blocks_by_column = input.blocks_by_column;
  if (input.offd) {
    take_split(input.entries, *input.offd);
  } else {
    take_whole(input.entries);
  }
  terms_ = checked_index((Count{diag_.blocks} + offd_.blocks) * size * size, "entries");
  view_.diag_terms = diag_.blocks * size * size;
  checked_index((columns.local_size() + column_map_.size()) * size, "columns");
  if (size == 1) return;
  const Array<GlobalIndex> ghost_blocks = column_map_;
  column_map_ = Array<GlobalIndex>(context, ghost_blocks.size() * size);
  launch(context, static_cast<Index>(column_map_.size()), ExpandBlockColumns{ghost_blocks, size, column_map_});
}

std::string CheckedRows::all_columns() const {
  return concatenate("the matrix has ", columns_.global_size(), view_.block_size > 1 ? " block columns" : " columns");
}

CheckedRows::Part CheckedRows::checked_part(const TypedCsr& given, PartNames names, IndexRange allowed,
                                            const std::string& counted) const {
  const Index rows = rows_.local_size();
  const int base = view_.base;
  if (rows == 0) return {};
  Part part{{context_, given.offsets, Count{rows} + 1, names.offsets}, {}};
  const auto offset = [&](Index i) { return part.offsets.read(context_, i); };
  if (const FirstIndex bad = reduce(context_, rows + 1, FindBadOffset{part.offsets.view(), base}); bad.found()) {
    const Index i = bad.index;
    const std::string fault = i == 0 ? concatenate("but must equal the index base, ", base)
                                     : concatenate("below the offset before it, ", offset(i - 1));
    throw Error(Status::invalid_input, names.offsets, "[", i, "]", on_this_rank(context_), " is ", offset(i), ", ",
                fault);
  }
  part.blocks = checked_index(offset(rows) - base, "entries");
  part.columns = {context_, given.columns, part.blocks, names.columns};
  const auto in_row = [&](Index k) {
    Range candidates{0, rows};
    while (candidates.size() > 1) {
      const Index middle = candidates.first + candidates.size() / 2;
      (offset(middle) - base <= k ? candidates.first : candidates.last) = middle;
    }
    return concatenate(view_.block_size > 1 ? " in block row " : " in row ", rows_.first() + candidates.first + base);
  };
  require_within(context_, part.columns, part.blocks, shifted(allowed, base), names.columns, in_row, counted);
  return part;
}

LocalColumns CheckedRows::localized(const ReadableIntegers& global_columns, Index size) const {
  const Array<GlobalIndex> from_zero(context_, size);
  launch(context_, size, SubtractBase<GlobalIndex>{global_columns.view(), view_.base, from_zero});
  return localize(context_, columns_, from_zero);
}

void CheckedRows::take_whole(const TypedCsr& given) {
  diag_ = checked_part(given, {"offsets", "columns"}, columns_.all(), all_columns());
  view_.diag = {diag_.offsets.view(), diag_.columns.view(), columns_.first() + view_.base};
  if (columns_.local_size() == columns_.global_size()) return;
  const LocalColumns local = localized(diag_.columns, diag_.blocks);
  diag_.columns = {};
  joined_columns_ = local.columns;
  column_map_ = local.column_map;
  view_.diag = {diag_.offsets.view(), {joined_columns_.data()}};
}

void CheckedRows::take_split(const TypedCsr& diag, const OffdInput& offd) {
  const Index owned = columns_.local_size(), ghosts = checked_size(offd.ghosts, "ghosts");
  diag_ = checked_part(diag, {"diag.offsets", "diag.columns"}, {0, owned}, concatenate("the rank owns ", owned));
  view_.diag = {diag_.offsets.view(), diag_.columns.view(), view_.base};
  if (ghosts == 0) return;

  const ReadableIntegers map(context_, offd.column_map, ghosts, "column_map");
  require_within(
      context_, map, ghosts, shifted(columns_.all(), view_.base), "column_map",
      [&](Index) { return on_this_rank(context_); }, all_columns());
  const LocalColumns mapped = localized(map, ghosts);
  column_map_ = mapped.column_map;
  offd_ = checked_part(offd.entries, {"offd.offsets", "offd.columns"}, {0, ghosts},
                       concatenate("the column map has ", ghosts, " places"));
  joined_columns_ = Array<Index>(context_, offd_.blocks);
  launch(context_, offd_.blocks, LookUpColumns{offd_.columns.view(), view_.base, mapped.columns, joined_columns_});
  view_.offd = {offd_.offsets.view(), {joined_columns_.data()}};
}

}  // namespace cairn
