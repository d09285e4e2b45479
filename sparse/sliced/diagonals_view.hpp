// Couplings that lie on a few diagonals, as those of a structured grid do. Each diagonal is an array of 16-bit values
// with one for every row, so no column is stored, and no load waits for another. In a symmetric matrix, a diagonal
// below the main one reads the array of its mirror image, which is still in the cache.
#pragma once

#include "device/loads.hpp"
#include "sparse/sliced/slice.hpp"

namespace cairn {

// Row i has the column i + offset, and its value at first + i. That is 0 if there is no such entry.
struct Stripe {
  Index offset;
  std::uint32_t first;
};

struct DiagonalsView {
  const Stripe* stripes = nullptr;  // by ascending offset, and padded to whole pairs with one on the main diagonal
  int count = 0;
  std::uint32_t last_row = 0;
  std::uint16_t* values = nullptr;
  std::int16_t* remainders = nullptr;  // null unless they are kept

  // The sum of a_ij (x_j - centre). It is `refined` by the remainders.
  template <bool refined, int batch, class Real>
  CAIRN_KERNEL Real product(std::uint32_t row, const Real* x, Real centre) const {
    struct __attribute__((aligned(16), may_alias)) Pair {
      Stripe at[2];
    };
    constexpr int pairs = larger(batch / 2, 1);
    const auto* pair = reinterpret_cast<const Pair*>(stripes);
    Real sum = 0;
    CAIRN_NO_UNROLL
    for (int left = count; left > 0; left -= 2 * pairs, pair += pairs) {
      std::uint32_t upper[2 * pairs] = {};
      int rests[2 * pairs] = {};
      Real operands[2 * pairs] = {};
      CAIRN_UNROLL
      for (int b = 0; b < pairs; ++b) {
        if (b > 0 && 2 * b >= left) continue;
        const Pair own = pair[b];
        CAIRN_UNROLL
        for (int k = 0; k < 2; ++k) {
          upper[2 * b + k] = values[own.at[k].first + row];
          if (refined) rests[2 * b + k] = remainders[own.at[k].first + row];
          operands[2 * b + k] = x[smaller(row + own.at[k].offset, last_row)];
        }
      }
      send_loads();
      CAIRN_UNROLL
      for (int k = 0; k < 2 * pairs; ++k)
        sum += plus_remainder(bit_cast<float>(upper[k] << 16), rests[k]) * (operands[k] - centre);
    }
    return sum;
  }

  // Calls visit(column, value).
  template <class Visit>
  CAIRN_KERNEL void for_each_entry(Index row, const Visit& visit) const {
    for (int k = 0; k < count; ++k) {
      const std::uint32_t upper = values[stripes[k].first + row];
      if (upper != 0) visit(row + stripes[k].offset, Couplings::decode(upper << 16));
    }
  }
};

}  // namespace cairn
