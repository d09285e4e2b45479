#include "sparse/triplets.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "sparse/triplets_kernels.hpp"

namespace cairn {
namespace {

// The counting sort takes a third of the radix sort's launches. But it passes over all rows, and compares each triplet
// with all others of its row, so it serves only within these bounds.
constexpr Index most_rows_per_triplet = 256, most_triplets_per_row = 128;

void require_none(Context& context, FirstIndex bad, const char* name, const GlobalIndex* indices, Index size,
                  int base) {
  if (!bad.found()) return;
  throw Error(Status::invalid_input, name, "[", bad.index, "] is ", read_back(context, indices + bad.index),
              ", out of range: the matrix has ", size, " ", name, ", counting from ", base);
}

}  // namespace

SortedTriplets::SortedTriplets(Context& context, Index rows, Index columns, const TripletIndices& given)
    : base_(given.base), column_bits_(index_bits(columns)), keys_(context, given.count) {
  const Index count = given.count;
  const bool tallies = rows / most_rows_per_triplet < count;
  const Array<Index> row_offsets = zeros<Index>(context, tallies ? rows + 1 : 0);
  const Array<Index> numbers(context, count);  // the tickets, and then the sources
  const TripletSurvey survey =
      reduce(context, count, SurveyTriplets{given, rows, columns, view(), keys_, row_offsets, numbers});
  require_none(context, survey.bad_row, "rows", given.rows, rows, base_);
  require_none(context, survey.bad_column, "columns", given.columns, columns, base_);
  if (!survey.descent.found()) return;

  if (tallies && survey.ticket.value < most_triplets_per_row) {
    const Array<GroupedTriplet> grouped(context, count);
    exclusive_scan(context, row_offsets, rows + 1);
    launch(context, count, GroupByRow{view(), row_offsets, numbers, grouped});
    launch(context, count, RankWithinRows{grouped, row_offsets, view(), keys_, numbers});
  } else {
    if (tallies) launch(context, count, NumberTriplets{numbers});
    context.runtime().sort(context, keys_, numbers, count, index_bits(rows) + column_bits_);
  }
  sources_ = numbers;
}

Error SortedTriplets::not_finite(Context& context, Index k) const {
  const std::uint64_t key = read_back(context, keys_.data() + k);
  return Error(Status::invalid_input, "the entry in row ", view().row_of(key) + base_, " and column ",
               view().column_of(key) + base_, " is not finite");
}

}  // namespace cairn
