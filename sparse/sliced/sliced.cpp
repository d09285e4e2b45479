#include "sparse/sliced/sliced.hpp"

#include "device/scan.hpp"
#include "sparse/sliced/by_nodes_kernels.hpp"
#include "sparse/sliced/sliced_kernels.hpp"

namespace cairn {
namespace {

// One lane a row reads best, until rows get long. Where they do not fill the device a few times over, the launch lasts
// as long as its longest slices, which must then be shorter.
double most_entries_of_slot(double fills_of_device) {
  if (fills_of_device < 0.25) return 2;
  if (fills_of_device < 1) return 8;
  return fills_of_device < 2 ? 17 : 32;
}

int choose_parts_log2(const Csr& matrix, const DeviceLimits& limits) {
  if (!limits.has_warps()) return 0;
  int parts = 1;
  while (parts < slice_slots) {
    const double fills = static_cast<double>(matrix.rows) * parts / limits.resident_threads;
    if (matrix.mean_length() <= parts * most_entries_of_slot(fills)) break;
    parts *= 2;
  }
  return parts == 16 ? 5 : static_cast<int>(std::log2(parts));  // no kernel is compiled for 16
}

Index count_slices(const Csr& matrix, int parts_log2) {
  return divide_up(checked_index(Count{matrix.rows} << parts_log2, "slots of rows"), slice_slots);
}

// A long row pads the 31 others of its slice. Dealt to eight slots it pads three, and a short row has at most eight.
constexpr int hubs_parts_log2 = 3;
bool is_mostly_padding(const Csr& matrix, Count steps) {
  return steps * slice_slots > 5 * Count{matrix.nonzeros} + 8 * Count{matrix.rows} + 4096;
}

// A core has no vector instructions for jagged slices.
float jagged_worth(const DeviceLimits& limits) { return limits.has_warps() ? 0.85F : 0.4F; }

// A core reads whole slices with vector instructions, which have no form by nodes.
bool may_go_by_nodes(const Csr& matrix, const DeviceLimits& limits) {
  return limits.has_warps() && !matrix.packed() && matrix.nonzeros > 0 && matrix.nonzeros % NodeEntries::entries == 0 &&
         matrix.width <= NodeEntries::most_columns;
}

}  // namespace

template <class Real, class Content>
Sliced<Real, Content>::Sliced(Context& context, const Csr& matrix, Packing packing, std::optional<int> parts_log2)
    : parts_log2_(parts_log2.value_or(choose_parts_log2(matrix, context.limits()))), columns_(matrix.columns) {
  const bool may_narrow = packing.may_narrow && std::is_same_v<Real, float>;
  const bool rounds_on_warps = may_narrow && Content::differences && context.limits().has_warps();
  keeps_remainders_ = packing.keeps_remainders && rounds_on_warps;
  if (matrix.rows == 0) return;
  const bool in_plain_floats = std::is_same_v<Real, float> && !may_narrow;
  by_nodes_ =
      in_plain_floats && may_go_by_nodes(matrix, context.limits()) && pack_by_nodes(context, matrix, packing.scale);
  if (by_nodes_) return;
  packing.keeps_remainders = keeps_remainders_;
  if (rounds_on_warps && parts_log2_ == 0 && matrix.compact() && !matrix.packed())
    diagonals_ = {context, matrix, packing};
  if (diagonals_.empty()) {
    pack(context, with_own_columns(context, matrix), may_narrow, packing.scale, !parts_log2);
  } else if (matrix.width > matrix.rows) {
    pack(context, ghost_couplings(context, matrix), may_narrow, packing.scale, false);
  }
}

template <class Real, class Content>
void Sliced<Real, Content>::pack(Context& context, const Csr& matrix, bool may_narrow, double scale,
                                 bool may_add_parts) {
  Array<Index> first_lines;
  Count lines = measure(context, matrix, may_narrow, first_lines);
  if (may_add_parts && parts_log2_ < hubs_parts_log2 && is_mostly_padding(matrix, lines / wide_lines)) {
    parts_log2_ = hubs_parts_log2;
    lines = measure(context, matrix, may_narrow, first_lines);
  }
  words_ = Array<std::uint32_t>(context, Count{checked_index(lines, "lines of a sliced matrix")} * slice_slots);
  bases_ = Array<Index>(context, may_narrow ? lines : 0);
  remainders_ = Array<std::int16_t>(context, keeps_remainders_ ? words_.size() : 0);
  exclusive_scan(context, first_lines, static_cast<Index>(slices_.size()));
  fill(context, matrix, scale, first_lines);
}

template <class Real, class Content>
void Sliced<Real, Content>::fill(Context& context, const Csr& matrix, double scale, const Index* first_lines) {
  const SlotSource source{matrix, matrix.rows, parts_log2_};
  launch(context, static_cast<Index>(slices_.size()),
         FillSlices<Real, Content>{source, scale, first_lines, slices_, words_, bases_, remainders_}, {slice_slots});
}

// Returns the lines of all slices, and leaves those of each in `lines`.
template <class Real, class Content>
Count Sliced<Real, Content>::measure(Context& context, const Csr& matrix, bool may_narrow, Array<Index>& lines) {
  const Index slices = count_slices(matrix, parts_log2_);
  slices_ = Array<Slice>(context, slices);
  lines = Array<Index>(context, slices);
  const SlotSource source{matrix, matrix.rows, parts_log2_};
  return reduce(context, slices,
                MeasureSlices<Content>{source, may_narrow, wide_lines, slices_, lines, jagged_worth(context.limits())},
                {slice_slots});
}

template <class Real, class Content>
void Sliced<Real, Content>::assign(Context& context, const Csr& matrix, Packing packing) {
  // The forms of weights depend on their values.
  const bool same_places = Content::differences && columns_.is(matrix.columns);
  if (!same_places || (!diagonals_.empty() && !diagonals_.assign(context, matrix, packing.scale))) {
    *this = {};
    *this = Sliced(context, matrix, packing);
  } else if (by_nodes_) {
    fill_by_nodes(context, matrix, packing.scale, nullptr);
  } else if (!slices_.empty()) {
    fill(context, diagonals_.empty() ? matrix : ghost_couplings(context, matrix), packing.scale, nullptr);
  }
}

template <class Real, class Content>
Sliced<double, Content> Sliced<Real, Content>::for_doubles() const {
  Sliced<double, Content> twin;
  twin.diagonals_ = diagonals_;
  twin.slices_ = slices_;
  twin.words_ = words_;
  twin.bases_ = bases_;
  twin.parts_log2_ = parts_log2_;
  twin.of_floats_ = std::is_same_v<Real, float> || of_floats_;
  return twin;
}

// False if some row does not consist of whole nodes.
template <class Real, class Content>
bool Sliced<Real, Content>::pack_by_nodes(Context& context, const Csr& matrix, double scale) {
  const Index slices = count_slices(matrix, parts_log2_);
  slices_ = Array<Slice>(context, slices);
  const NodeSource source{BlockRows(matrix), matrix.rows, parts_log2_};
  const Array<Index> first_lines(context, slices);
  const NodeCensus census = reduce(context, slices, MeasureByNodes{source, slices_, first_lines}, {slice_slots});
  if (census.faults > 0) return false;
  const Index lines = checked_index(census.lines, "lines of a sliced matrix");
  exclusive_scan(context, first_lines, slices);
  words_ = Array<std::uint32_t>(context, Count{lines} * slice_slots);
  if (read_back(context, fill_by_nodes(context, matrix, scale, first_lines).data()) == 0) return true;
  words_ = {};
  return false;
}

// Returns the count of faults, for which it does not wait.
template <class Real, class Content>
Array<Count> Sliced<Real, Content>::fill_by_nodes(Context& context, const Csr& matrix, double scale,
                                                  const Index* first_lines) {
  const NodeSource source{BlockRows(matrix), matrix.rows, parts_log2_};
  Array<Count> faults(context, 1);
  reduce_into(context, static_cast<Index>(slices_.size()) * slice_slots,
              FillByNodes{source, Content::differences, scale, first_lines, slices_, words_}, faults.data());
  return faults;
}

template class Sliced<float, Couplings>;
template class Sliced<float, Weights>;
template class Sliced<double, Couplings>;
template class Sliced<double, Weights>;

}  // namespace cairn
