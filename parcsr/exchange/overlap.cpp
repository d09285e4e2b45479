#include "parcsr/exchange/overlap.hpp"

#include <array>

namespace cairn {
namespace {

Readout<Index> flag_bands(Context& context, const Csr& matrix, Index first_ghost) {
  const Array<Index> flags = zeros<Index>(context, divide_up(matrix.rows, band_rows));
  launch(context, matrix.rows, FlagBandsWithGhosts{matrix, first_ghost, flags});
  return {context, flags};
}

}  // namespace

OverlappedHalo::OverlappedHalo(Context& context, Halo halo, const Csr& matrix, Index first_ghost,
                               const std::function<void()>& meanwhile)
    : Halo(std::move(halo)), inner_{{}, matrix.rows} {
  const Readout<Index> flags = ghosts() > 0 ? flag_bands(context, matrix, first_ghost) : Readout<Index>();
  meanwhile();
  if (ghosts() == 0) return;

  std::array<std::vector<Index>, 2> numbers;
  std::array<Index, 2> rows{};
  Index band = 0;
  for (const Index flag : flags.get(context)) {
    rows[flag] += smaller(band_rows, matrix.rows - band * band_rows);
    numbers[flag].push_back(band++);
  }
  inner_ = {upload(context, numbers[0]), rows[0]};
  outer_ = {upload(context, numbers[1]), rows[1]};
  totals_ = Array<double>(context, 2);
}

}  // namespace cairn
