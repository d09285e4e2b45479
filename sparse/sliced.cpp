#include "sparse/sliced.hpp"

#include "sparse/sliced_kernels.hpp"
#include "sparse/triples_kernels.hpp"

namespace cairn {
namespace {

// One lane a row reads best, until rows get long or too few to fill the device.
int choose_parts_log2(const Csr& matrix, const DeviceLimits& limits) {
  if (limits.warp_lanes == 1) return 0;
  int parts = 1;
  while (parts < slice_slots) {
    const double each = matrix.mean_length() / parts;
    const bool idle_lanes = Count{matrix.rows} * parts < limits.resident_threads;
    if (each <= (idle_lanes ? 8 : 28)) break;
    parts *= 2;
  }
  return parts == 16 ? 5 : static_cast<int>(std::log2(parts));  // no kernel is compiled for 16
}

// A core has no vector instructions for jagged slices.
float jagged_worth(const DeviceLimits& limits) { return limits.warp_lanes > 1 ? 0.85F : 0.4F; }

// A core reads whole slices with vector instructions, which have no form for triples.
bool may_have_triples(const Csr& matrix, const DeviceLimits& limits) {
  return limits.warp_lanes > 1 && matrix.nonzeros > 0 && matrix.nonzeros % Triple::entries == 0 &&
         matrix.width <= Triple::most_columns;
}

}  // namespace

template <class Real, class Content>
Sliced<Real, Content>::Sliced(Context& context, const Csr& matrix, Packing packing, std::optional<int> parts_log2)
    : parts_log2_(parts_log2.value_or(choose_parts_log2(matrix, context.limits()))), columns_(matrix.columns) {
  const Index slices = divide_up(checked_index(Count{matrix.rows} << parts_log2_, "slots of rows"), slice_slots);
  if (slices == 0) return;
  const SlotSource source{matrix.view(), matrix.rows, parts_log2_};
  const bool may_narrow = packing.may_narrow && std::is_same_v<Real, float>;
  slices_ = Array<Slice>(context, slices);
  const bool in_plain_floats = std::is_same_v<Real, float> && !may_narrow;
  in_triples_ =
      in_plain_floats && may_have_triples(matrix, context.limits()) && pack_triples(context, matrix, packing.scale);
  if (in_triples_) return;
  const Array<Index> first_lines(context, slices);
  const MeasureSlices<Content> measure{source,  may_narrow,  SlicedView<Real, Content>::wide_lines,
                                       slices_, first_lines, jagged_worth(context.limits())};
  const Index lines = checked_index(reduce(context, slices, measure, {slice_slots}), "lines of a sliced matrix");
  context.runtime().exclusive_scan(context, first_lines, slices);

  words_ = Array<std::uint32_t>(context, Count{lines} * slice_slots);
  bases_ = Array<Index>(context, may_narrow ? lines : 0);
  launch(context, slices, FillSlices<Real, Content>{source, packing.scale, first_lines, slices_, words_, bases_},
         {slice_slots});
}

template <class Real, class Content>
void Sliced<Real, Content>::assign(Context& context, const Csr& matrix, Packing packing) {
  // The forms of weights depend on their values, and triples cost little to measure.
  if (!Content::differences || in_triples_ || !columns_.is(matrix.columns)) {
    *this = {};
    *this = Sliced(context, matrix, packing);
    return;
  }
  const SlotSource source{matrix.view(), matrix.rows, parts_log2_};
  launch(context, static_cast<Index>(slices_.size()),
         FillSlices<Real, Content>{source, packing.scale, nullptr, slices_, words_, bases_}, {slice_slots});
}

template <class Real, class Content>
Sliced<double, Content> Sliced<Real, Content>::for_doubles() const {
  Sliced<double, Content> twin;
  twin.slices_ = slices_;
  twin.words_ = words_;
  twin.bases_ = bases_;
  twin.parts_log2_ = parts_log2_;
  twin.of_floats_ = std::is_same_v<Real, float> || of_floats_;
  return twin;
}

// False if some row does not consist of triples.
template <class Real, class Content>
bool Sliced<Real, Content>::pack_triples(Context& context, const Csr& matrix, double scale) {
  const auto slices = static_cast<Index>(slices_.size());
  const TripleSource source{matrix.view(), matrix.rows, parts_log2_};
  const Array<Index> first_lines(context, slices);
  const TriplesCensus census = reduce(context, slices, MeasureTriples{source, slices_, first_lines}, {slice_slots});
  if (census.faults > 0) return false;
  const Index lines = checked_index(census.lines, "lines of a sliced matrix");
  context.runtime().exclusive_scan(context, first_lines, slices);
  words_ = Array<std::uint32_t>(context, Count{lines} * slice_slots);
  const FillTriples fill{source, Content::differences, scale, first_lines, slices_, words_};
  if (reduce(context, slices * slice_slots, fill) == 0) return true;
  words_ = {};
  return false;
}

template class Sliced<float, Couplings>;
template class Sliced<float, Weights>;
template class Sliced<double, Couplings>;
template class Sliced<double, Weights>;

void snap_weights(Context& context, const Csr& p) { launch(context, p.rows, SnapWeights{p.view()}); }

}  // namespace cairn
