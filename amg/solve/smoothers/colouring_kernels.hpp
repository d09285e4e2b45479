// Greedy colouring in the order of a hash of the global row number (Jones and Plassmann). A row waits for the
// neighbours that come before it, and takes the least colour that they leave, so the order of work changes nothing.
#pragma once

#include "device/numbers.hpp"
#include "sparse/csr.hpp"

namespace cairn {

struct ColourProgress {
  Index waiting = 0;
  Index colours = 0;

  CAIRN_ANYWHERE void merge(const ColourProgress& other) {
    waiting += other.waiting;
    colours = larger(colours, other.colours);
  }
};

// Colours count from 1; a row that waits has 0.
struct ColourRows {
  using Total = ColourProgress;
  CsrView a, transposed;
  Index rows;
  GlobalIndex first_row;
  const Index* is_coarse;  // or null
  Index* colours;

  CAIRN_KERNEL ColourProgress operator()(Index row) const {
    if (colours[row] != 0) return {0, colours[row]};
    for (Index lowest = 1;; lowest += 64) {
      std::uint64_t taken = 0;
      if (!note_colours(a, row, lowest, taken) || !note_colours(transposed, row, lowest, taken)) return {1, 0};
      if (~taken == 0) continue;
      Index colour = lowest;
      for (; (taken & 1) != 0; taken >>= 1) ++colour;
      relaxed_store(colours + row, colour);
      return {0, colour};
    }
  }

 private:
  CAIRN_KERNEL std::uint64_t place(Index row) const {
    return std::uint64_t{scramble(first_row + row)} << 32 | static_cast<std::uint32_t>(row);
  }

  // Sets a bit for each of the 64 colours from `lowest` that an earlier neighbour has. Returns false if one has none.
  CAIRN_KERNEL bool note_colours(const CsrView& graph, Index row, Index lowest, std::uint64_t& taken) const {
    const std::uint64_t own_place = place(row);
    for (const Index k : graph.entries(row)) {
      const Index other = graph.columns[k];
      if (other >= rows || place(other) >= own_place) continue;
      if (is_coarse != nullptr && is_coarse[other] != is_coarse[row]) continue;
      const Index colour = relaxed_load(colours + other);
      if (colour == 0) return false;
      if (colour >= lowest && colour < lowest + 64) taken |= std::uint64_t{1} << (colour - lowest);
    }
    return true;
  }
};

// The key is twice the colour, from 0, and one more for a coarse row.
struct KeyColours {
  const Index *colours, *is_coarse;
  std::uint64_t* keys;
  Index* rows;

  CAIRN_KERNEL void operator()(Index row) const {
    keys[row] = 2 * static_cast<std::uint64_t>(colours[row] - 1) + (is_coarse != nullptr ? is_coarse[row] : 0);
    rows[row] = row;
  }
};

struct FindColourStarts {
  const std::uint64_t* sorted_keys;
  Index rows;
  Index* starts;

  CAIRN_KERNEL void operator()(Index key) const {
    starts[key] = first_not_below(sorted_keys, {0, rows}, static_cast<std::uint64_t>(key));
  }
};

}  // namespace cairn
