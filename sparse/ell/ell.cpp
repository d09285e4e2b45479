#include "sparse/ell/ell.hpp"

#include "device/scan.hpp"
#include "sparse/ell/ell_kernels.hpp"

namespace cairn {
namespace {

constexpr int largest_multiple = 1 << 16;
// The plain form is refused if it has more slots than the first, and outgrows the sliced form by more than the second.
constexpr Count harmless_slots = 1 << 20, most_growth = 8;

Index checked_multiple(const Context& context, int multiple) {
  if (multiple < 0 || multiple > largest_multiple) {
    throw Error(Status::invalid_input, "the argument 'multiple' must be 0 to ", largest_multiple, ", not ", multiple);
  }
  return multiple == 0 ? larger(32, context.limits().warp_lanes) : multiple;
}

Array<Index> minus_ones(Context& context, Index size) {
  Array<Index> array(context, size);
  if (size > 0) context.runtime().fill_bytes(array, 0xff, array.bytes());
  return array;
}

// Sizes the slices for rows that start at these entries. No slot is allocated before their number is accepted.
EllPattern empty_pattern(Context& context, const Array<Index>& first_entries, Index columns, EllForm form,
                         Index multiple, int base) {
  const auto rows = static_cast<Index>(first_entries.size() - 1);
  const Index padded_rows = checked_index(divide_up<Count>(rows, multiple) * multiple, "padded rows");
  const Index slices = padded_rows / multiple;
  const Array<Index> counts(context, rows);
  Array<Index> offsets = zeros<Index>(context, slices + 1);
  const SliceSurvey survey =
      reduce(context, slices, MeasureEllSlices{first_entries, rows, multiple, counts, offsets}, lanes_for(multiple, 8));

  const bool plain = form == EllForm::plain;
  const Count needed = plain ? Count{padded_rows} * survey.longest : survey.slots;
  if (needed > larger(harmless_slots, most_growth * (survey.slots + rows))) {
    throw Error(Status::too_large, "row ", survey.longest_row + base, " has ", survey.longest,
                " entries, so plain ELLPACK would take ", needed, " slots for ", survey.nonzeros,
                " entries; use the sliced form, which takes ", survey.slots);
  }
  const Index slots = checked_index(needed, "ELLPACK slots");
  if (plain) {
    offsets = upload(context, std::vector<Index>{0, slots});
  } else {
    exclusive_scan(context, offsets, slices + 1);
  }
  const Index leading_dimension = plain ? larger(padded_rows, multiple) : multiple;
  return {rows,
          columns,
          survey.nonzeros,
          survey.longest,
          leading_dimension,
          offsets,
          counts,
          minus_ones(context, rows),
          minus_ones(context, slots)};
}

}  // namespace

template <class Value>
Ell<Value>::Ell(Context& context, Index rows, Index columns, const TripletIndices& indices, const Value* values,
                EllFormat format) {
  const Index multiple = checked_multiple(context, format.multiple);
  const SortedTriplets sorted(context, rows, columns, indices);
  const Array<Index> entries_before(context, indices.count + 1);
  const Array<Index> first_entries(context, rows + 1);
  launch(context, indices.count + 1, MarkEntries{sorted.view(), entries_before});
  exclusive_scan(context, entries_before, indices.count + 1);
  launch(context, rows + 1, FindFirstEntries{sorted.view(), entries_before, first_entries});

  pattern_ = empty_pattern(context, first_entries, columns, format.form, multiple, indices.base);
  values_ = zeros<Value>(context, pattern_.columns.size());
  const FirstIndex bad = reduce(context, indices.count,
                                FillSlots<Value>{sorted.view(), values, entries_before, first_entries,
                                                 pattern_.layout(), pattern_.diagonals, pattern_.columns, values_});
  if (bad.found()) throw sorted.not_finite(context, bad.index);
  product_ = RowProduct(context, pattern_.layout(), rows, pattern_.nonzeros, pattern_.longest_row, {});
}

template <class Value>
void Ell<Value>::apply(Context& context, Value alpha, const Value* x, Value beta, Value* y) const {
  product_.apply(context, view(), alpha, x, beta, y);
}

template <class Value>
void Ell<Value>::list(Context& context, const Listing<GlobalIndex, Value>& to) const {
  RowOffsets(context, pattern_.layout(), pattern_.rows, pattern_.nonzeros).list(context, view(), to);
}

template class Ell<float>;
template class Ell<double>;
template class Ell<Complex<float>>;
template class Ell<Complex<double>>;

}  // namespace cairn
