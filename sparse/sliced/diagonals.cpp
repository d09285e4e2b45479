#include "sparse/sliced/diagonals.hpp"

#include <algorithm>

#include "sparse/sliced/diagonals_kernels.hpp"

namespace cairn {
namespace {

// Ascending. None if there are too many.
std::vector<Index> offsets_in(Context& context, const Array<Index>& set) {
  std::vector<Index> offsets = download(context, set);
  if (offsets.back() != 0) return {};
  offsets.erase(std::remove(offsets.begin(), offsets.end(), 0), offsets.end());
  std::sort(offsets.begin(), offsets.end());
  return offsets;
}

// A narrow slice has twice the bytes for each entry, and takes about as many instructions.
bool pays(const Csr& matrix, double stored, double read) {
  const double couplings = matrix.mean_length() - 1;
  return stored > 0 && stored < 1.4 * couplings && read < 2.1 * couplings;
}

}  // namespace

// A sample turns most matrices away, and names all diagonals of most others.
Diagonals::Diagonals(Context& context, const Csr& matrix, Packing packing)
    : found_(zeros<Index>(context, OffsetSet::slots + 1)), last_row_(matrix.rows - 1), mirrored_(packing.symmetric) {
  const Index samples = smaller(matrix.rows, 512);
  launch(context, samples, SampleOffsets{{matrix.view(), matrix.rows, mirrored_}, matrix.rows / samples, {found_}},
         {32});
  std::vector<Index> offsets = offsets_in(context, found_);
  while (lay_out(context, matrix, packing.keeps_remainders, offsets)) {
    if (!assign(context, matrix, packing.scale)) {
      mirrored_ = false;
    } else if (const std::vector<Index> all = offsets_in(context, found_); all != offsets) {
      offsets = all;
    } else {
      return;
    }
  }
  *this = {};
}

// False if that saves too little.
bool Diagonals::lay_out(Context& context, const Csr& matrix, bool keeps_remainders, const std::vector<Index>& offsets) {
  const auto stored = static_cast<double>(offsets.size());
  if (!pays(matrix, stored, mirrored_ ? 2 * stored : stored)) return false;
  const auto in_whole_lines = [](Count places) { return divide_up<Count>(places, 64) * 64; };
  std::vector<Stripe> stripes;
  Count size = 0;
  for (const Index offset : offsets) {
    // The first rows of a mirror image read the zeros before the array.
    size += mirrored_ ? in_whole_lines(offset) : 0;
    stripes.push_back({offset, static_cast<std::uint32_t>(size)});
    if (mirrored_) stripes.insert(stripes.begin(), {-offset, static_cast<std::uint32_t>(size - offset)});
    size += in_whole_lines(matrix.rows);
  }
  if (size > UINT32_MAX) return false;
  count_ = static_cast<int>(stripes.size());
  if (count_ % 2 != 0) stripes.push_back({0, 0});
  stripes_ = upload(context, stripes);
  values_ = {};
  remainders_ = {};
  values_ = zeros<std::uint16_t>(context, size);
  remainders_ = zeros<std::int16_t>(context, keeps_remainders ? size : 0);
  return true;
}

bool Diagonals::assign(Context& context, const Csr& matrix, double scale) const {
  const FillDiagonals fill{{matrix.view(), matrix.rows, mirrored_}, scale, view(), {found_}};
  return reduce(context, matrix.rows, fill, lanes_for(matrix.mean_length(), 8)) == 0 || !mirrored_;
}

Csr ghost_couplings(Context& context, const Csr& matrix) {
  Csr ghosts = matrix;
  ghosts.starts = Array<Index>(context, matrix.rows);
  launch(context, matrix.rows, StartAtGhosts{matrix.view(), matrix.rows, ghosts.starts});
  return ghosts;
}

}  // namespace cairn
