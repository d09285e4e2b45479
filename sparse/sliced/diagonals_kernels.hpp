// Packs CSR rows into slices of diagonals. They suit rows that repeat the pattern of the row before, one column on, as
// those of a structured grid do. The main diagonal is left out.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

// A compact matrix.
struct DiagonalSource {
  CsrView matrix;
  Index rows;

  CAIRN_KERNEL Index offset(Index row) const { return matrix.starts[smaller(row, rows)]; }
  CAIRN_KERNEL Range entries(Index slice) const {
    return {offset(slice * slice_slots), offset((slice + 1) * slice_slots)};
  }
};

// Goes through the diagonals in which some row of a slice has an entry, from left to right. A lane looks after one row
// on a GPU, and after several in a smaller group.
template <class Group>
class DiagonalReader {
 public:
  static constexpr Index no_diagonal = INT32_MAX;

  // `columns` are those of the slice, and its entries count from their start.
  CAIRN_KERNEL DiagonalReader(Group lanes, const DiagonalSource& source, Index slice, const Index* columns)
      : lanes_(lanes), columns_(columns), first_row_(slice * slice_slots) {
    const Index start = source.offset(first_row_);
    for_each_row([&](int lane, Cursor& cursor) {
      cursor.left = {source.offset(first_row_ + lane) - start, source.offset(first_row_ + lane + 1) - start};
      look_at_entry(lane, cursor);
    });
  }

  // Collective.
  CAIRN_KERNEL Index longest_row() {
    Index most = 0;
    for_each_row([&](int /*lane*/, Cursor& cursor) { most = larger(most, cursor.left.size()); });
    return -lanes_.min(-most);
  }

  // Collective. Returns the next diagonal's column in the first row, and calls visit(lane, entry) for each own row,
  // with the entry -1 where it has none.
  template <class Visit>
  CAIRN_KERNEL Index next(const Visit& visit) {
    Index base = no_diagonal;
    for_each_row([&](int /*lane*/, Cursor& cursor) { base = smaller(base, cursor.base); });
    base = lanes_.min(base);
    for_each_row([&](int lane, Cursor& cursor) {
      const bool present = cursor.base == base && base != no_diagonal;
      visit(lane, present ? cursor.left.first++ : -1);
      if (present) look_at_entry(lane, cursor);
    });
    return base;
  }

 private:
  static constexpr int most_rows = CAIRN_GPU_COMPILER ? 1 : slice_slots;

  struct Cursor {
    Range left;
    Index base;  // of the diagonal in which the first of those lies
  };

  CAIRN_KERNEL void look_at_entry(int lane, Cursor& cursor) const {
    const auto base = [&] { return cursor.left.size() > 0 ? columns_[cursor.left.first] - lane : no_diagonal; };
    cursor.base = base();
    if (cursor.base != first_row_) return;
    ++cursor.left.first;
    cursor.base = base();
  }

  template <class Visit>
  CAIRN_KERNEL void for_each_row(const Visit& visit) {
    for (int k = 0; k < most_rows; ++k) {
      const int lane = lanes_.rank() + k * lanes_.size();
      if (lane < slice_slots) visit(lane, cursors_[k]);
    }
  }

  Group lanes_;
  const Index* columns_;
  Index first_row_;
  Cursor cursors_[most_rows];
};

struct LineCensus {
  Count lines = 0;
  Count narrow_lines = 0;  // about what the narrow form would take
  Count misfits = 0;       // slices with too many diagonals, or too long a row
  Largest<Index> entries;  // of a slice

  CAIRN_ANYWHERE void merge(const LineCensus& other) {
    lines += other.lines;
    narrow_lines += other.narrow_lines;
    misfits += other.misfits;
    entries.merge(other.entries);
  }
  bool pays() const { return misfits == 0 && 10 * lines < 7 * narrow_lines; }
};

// For one slice in each run of `spacing`. Nothing is stored unless that is 1.
struct MeasureDiagonals {
  using Widths = Lanes<slice_slots>;
  using Total = LineCensus;
  static constexpr Index longest_row = 64;
  DiagonalSource source;
  Index spacing;
  Slice* slices;
  Index* lines;

  template <class Group>
  CAIRN_KERNEL LineCensus operator()(Group lanes, Index item) const {
    const Index slice = item * spacing + item % spacing;
    const Range entries = source.entries(slice);
    DiagonalReader<Group> reader(lanes, source, slice, source.matrix.columns + entries.first);
    const Index longest = reader.longest_row(), most = longest > longest_row ? -1 : 8 * longest;
    Index steps = 0;
    while (steps <= most && reader.next([](int /*lane*/, Index /*entry*/) {}) != reader.no_diagonal) ++steps;
    if (!lanes.leader()) return {};
    if (spacing == 1) {
      slices[slice].set(steps, SliceForm::diagonals);
      lines[slice] = divide_up(steps, 2);
    }
    return {divide_up(steps, 2), larger(longest - 1, 0), steps > most ? 1 : 0, {entries.size()}};
  }
};

// A slice goes through scratch, since the cache would not hold its rows while their lanes read them entry by entry.
struct FillDiagonals {
  using Widths = Lanes<slice_slots>;
  static constexpr bool uses_scratch = true;
  static constexpr std::size_t scratch_for_entry = sizeof(Index) + sizeof(float);
  DiagonalSource source;
  double scale;
  const Index* first_lines;  // null if the slices have been filled before, and so have their places
  Slice* slices;
  std::uint32_t* words;
  Index* bases;
  std::int16_t* remainders;  // null unless they are kept

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index number) const {
    const Range entries = source.entries(number);
    auto* const columns = reinterpret_cast<Index*>(lanes.scratch());
    auto* const values = reinterpret_cast<float*>(columns + entries.size());
    Index place = lanes.rank();
    for_each_entry(source.matrix, lanes.share(entries), [&](Index column, double value) {
      columns[place] = column;
      values[place] = static_cast<float>(scale * value);
      place += lanes.size();
    });
    lanes.sync();

    DiagonalReader<Group> reader(lanes, source, number, columns);
    const auto value_of = [&](Index entry) { return entry < 0 ? 0 : values[entry]; };
    const Index first = first_lines == nullptr ? slices[number].first_line : first_lines[number];
    const Range lines{first, first + divide_up(slices[number].steps(), 2)};
    if (first_lines != nullptr && lanes.leader()) slices[number].first_line = first;
    for (const Count line : lines) {
      float former[CAIRN_GPU_COMPILER ? 1 : slice_slots];
      const auto own = [&](int lane) -> float& { return former[CAIRN_GPU_COMPILER ? 0 : lane]; };
      const Index base = reader.next([&](int lane, Index entry) { own(lane) = value_of(entry); });
      const Index next_base =
          reader.next([&](int lane, Index entry) { store(line * slice_slots + lane, own(lane), value_of(entry)); });
      if (!lanes.leader()) continue;
      bases[2 * line] = base;
      bases[2 * line + 1] = next_base == reader.no_diagonal ? base : next_base;
    }
  }

 private:
  CAIRN_KERNEL void store(Count word, float first, float second) const {
    words[word] = Couplings::encode(first) | Couplings::encode(second) >> 16;
    if (remainders == nullptr) return;
    reinterpret_cast<TwoRemainders*>(remainders)[word] = {{Couplings::remainder(first), Couplings::remainder(second)}};
  }
};

}  // namespace cairn
