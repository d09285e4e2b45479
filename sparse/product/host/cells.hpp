// Two ways for a core to add up a row by column, which give the same bits. Both lie in the thread's memory, and list
// the places that they use, by which the sums are taken out and the memory is blanked again.
#pragma once

#include <utility>

#include "device/kernel.hpp"

namespace cairn::host {

// A place for every column, so that there is nothing to search.
class DirectCells {
 public:
  static std::size_t bytes(Index width) { return width * (sizeof(double) + sizeof(Mark)); }

  DirectCells(unsigned char* thread_memory, Index width)
      : sums_(reinterpret_cast<double*>(thread_memory)), marks_(reinterpret_cast<Mark*>(sums_ + width)) {}

  // Writes the column's place at `list_end`, and returns whether it is new.
  bool add(Index column, double value, Index* list_end) const {
    sums_[column] += value;
    *list_end = column;
    return std::exchange(marks_[column], Mark::used) == Mark::vacant;
  }

  // Turns a listed place into its column, and returns the sum.
  double take(Index& place) const {
    marks_[place] = Mark::vacant;
    return std::exchange(sums_[place], 0);
  }

 private:
  enum class Mark : std::uint8_t { vacant, used };

  double* sums_;
  Mark* marks_;
};

// A hash table that is so empty that a search nearly always ends at once.
class HashedCells {
 public:
  static std::size_t bytes(Index most_columns) { return sizeof(Cell) << bits_for(most_columns); }

  HashedCells(unsigned char* thread_memory, Index most_columns)
      : cells_(reinterpret_cast<Cell*>(thread_memory)), shift_(32 - bits_for(most_columns)) {}

  bool add(Index column, double value, Index* list_end) const {
    const std::uint32_t key = column + 1;
    std::uint32_t place = key * 0x9e3779b1U >> shift_;
    std::uint32_t found = cells_[place].key;
    // One test for "neither vacant nor this column's", since which of the two it is cannot be predicted.
    while (__builtin_expect(std::uint64_t{found} * (found ^ key) != 0, 0)) {
      place = (place + 1) & ~0U >> shift_;
      found = cells_[place].key;
    }
    cells_[place].key = key;
    cells_[place].sum += value;
    *list_end = static_cast<Index>(place);
    return found == 0;
  }

  double take(Index& place) const {
    const Cell cell = std::exchange(cells_[place], {});
    place = static_cast<Index>(cell.key - 1);
    return cell.sum;
  }

 private:
  struct Cell {
    double sum;
    std::uint32_t key;  // the column plus one, or 0 if the cell is vacant
  };

  // For 8 to 16 cells a column, as far as an Index can number them.
  static int bits_for(Index most_columns) { return smaller(31, 35 - __builtin_clz(most_columns | 1)); }

  Cell* cells_;
  int shift_;
};

}  // namespace cairn::host
