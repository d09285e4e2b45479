#include "plugins/hypre_api/row_window.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cairn::hypre_api {

Row RowWindow::read(cairn_matrix_builder* builder, const Layout& rows, Index row) {
  constexpr Count most_rows = 4096;
  if (row < first_ || row - first_ >= size()) {
    const Count wanted = row - first_ == size() ? std::clamp(Count{2} * size(), Count{1}, most_rows) : 1;
    const auto count = static_cast<Index>(std::min(wanted, rows.own().size() - row));
    forget();
    std::vector<HYPRE_BigInt> numbers(count);
    std::iota(numbers.begin(), numbers.end(), rows.own().first + row);
    std::vector<HYPRE_Int> offsets(count + 1);
    const auto get = [&](Count room, HYPRE_BigInt* columns, double* values) {
      check(cairn_matrix_builder_get_rows(builder, count, numbers.data(), offsets.data() + 1, room, columns, values, 0,
                                          CAIRN_MEMORY_HOST));
      std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    };
    get(0, nullptr, nullptr);
    columns_.resize(offsets.back());
    values_.resize(offsets.back());
    get(offsets.back(), columns_.data(), values_.data());
    first_ = row;
    offsets_ = std::move(offsets);
  }
  const HYPRE_Int start = offsets_[row - first_];
  return {offsets_[row - first_ + 1] - start, columns_.data() + start, values_.data() + start};
}

}  // namespace cairn::hypre_api
