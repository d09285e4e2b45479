// How kernels read and write a Csr whose entries may be packed.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// It takes the place of a double, and keeps that one's upper half: all of its range, and 21 bits of its precision.
struct __attribute__((aligned(8), may_alias)) PackedEntry {
  Index column;
  std::uint32_t upper;

  CAIRN_KERNEL static PackedEntry of(Index column, double value) {
    return {column, static_cast<std::uint32_t>((bit_cast<std::uint64_t>(value) + 0x80000000U) >> 32)};
  }
  CAIRN_KERNEL double value(std::uint32_t lower = 0) const {
    return bit_cast<double>(std::uint64_t{upper} << 32 | lower);
  }

  // A value whose lower half is kept elsewhere is cut, and not rounded.
  CAIRN_KERNEL static PackedEntry of_upper_half(Index column, double value) {
    return {column, static_cast<std::uint32_t>(bit_cast<std::uint64_t>(value) >> 32)};
  }
};

// What a packed row's diagonal entry lacks.
class RestOfDiagonal {
 public:
  RestOfDiagonal() = default;
  // `full_diagonal` may be null.
  CAIRN_KERNEL RestOfDiagonal(const double* full_diagonal, Index row)
      : row_(row),
        lower_(full_diagonal == nullptr ? 0 : static_cast<std::uint32_t>(bit_cast<std::uint64_t>(full_diagonal[row]))) {
  }

  CAIRN_KERNEL double value_of(PackedEntry entry) const { return entry.value(entry.column == row_ ? lower_ : 0); }

 private:
  Index row_ = -1;
  std::uint32_t lower_ = 0;
};

// A row of a packed matrix in fours, which fills one 32-byte sector. It is padded with zeros in its first column, or in
// column -1 if it is empty.
struct __attribute__((aligned(16), may_alias)) PackedFour {
  static constexpr Index size = 4;
  PackedEntry at[size];

  CAIRN_KERNEL static Range places(Index row) { return {size * row, size * (row + 1)}; }
  CAIRN_ANYWHERE bool has(int k) const { return k == 0 ? at[0].column >= 0 : at[k].column != at[0].column; }
  CAIRN_ANYWHERE Index count() const { return int{has(0)} + int{has(1)} + int{has(2)} + int{has(3)}; }
  CAIRN_KERNEL double largest_value() const {
    double largest = 0;
    for (const PackedEntry& entry : at) largest = larger(largest, fabs(entry.value()));
    return largest;
  }
};

// Entries in either form, read without a branch.
struct AnyEntries {
  struct Columns {
    Index* first = nullptr;
    int packed = 0;

    CAIRN_KERNEL Index& operator[](Index k) const { return first[static_cast<std::uint32_t>(k) << packed]; }
  } columns;
  struct Values {
    double* first = nullptr;
    std::uint32_t lower_bits = ~0U;

    CAIRN_KERNEL double operator[](Index k) const {
      return bit_cast<double>(bit_cast<std::uint64_t>(first[k]) & (~std::uint64_t{0} << 32 | lower_bits));
    }
  } values;

  AnyEntries() = default;
  CAIRN_ANYWHERE AnyEntries(Index* plain_columns, double* places, bool is_packed = false)
      : columns{is_packed ? reinterpret_cast<Index*>(places) : plain_columns, is_packed ? 1 : 0},
        values{places, is_packed ? 0 : ~0U} {}

  CAIRN_ANYWHERE bool packed() const { return columns.packed != 0; }
  CAIRN_ANYWHERE PackedEntry* words() const { return reinterpret_cast<PackedEntry*>(values.first); }
  CAIRN_ANYWHERE PackedFour* fours() const { return reinterpret_cast<PackedFour*>(values.first); }

  CAIRN_KERNEL AnyEntries from(Index k) const {
    AnyEntries rest = *this;
    rest.columns.first += static_cast<std::uint32_t>(k) << columns.packed;
    rest.values.first += k;
    return rest;
  }

  CAIRN_KERNEL void set(Index k, Index column, double value) const {
    if (packed()) {
      words()[k] = PackedEntry::of(column, value);
    } else {
      columns.first[k] = column;
      values.first[k] = value;
    }
  }
};

struct AnyCsrView : AnyEntries {
  Index* starts = nullptr;  // packed fours have none
  Index* ends = nullptr;

  AnyCsrView() = default;
  // NOLINTBEGIN(google-explicit-constructor): a kernel that takes either form is given the matrix itself
  CAIRN_ANYWHERE AnyCsrView(const CsrView& plain)
      : AnyEntries(plain.columns, plain.values), starts(plain.starts), ends(plain.ends) {}
  AnyCsrView(const Csr& matrix)
      : AnyEntries(matrix.columns, matrix.values, matrix.packed()), starts(matrix.starts), ends(matrix.ends) {
    matrix.require_own_columns();
  }
  // NOLINTEND(google-explicit-constructor)

  CAIRN_ANYWHERE bool in_packed_fours() const { return starts == nullptr; }
  // For a look ahead, which must not wait for its loads. Packed fours would have to be counted.
  CAIRN_ANYWHERE Range between_offsets(Index row) const { return {starts[row], ends[row]}; }
  CAIRN_ANYWHERE Range entries(Index row) const {
    if (!in_packed_fours()) return between_offsets(row);
    return {row * PackedFour::size, row * PackedFour::size + fours()[row].count()};
  }
  CAIRN_KERNEL void set_entries(Index row, Index start, Index count) const {
    if (in_packed_fours()) return;
    starts[row] = start;
    ends[row] = start + count;
  }
};

template <class Visit>
CAIRN_KERNEL void for_each_entry(const AnyCsrView& matrix, Range entries, const Visit& visit) {
  if (!matrix.packed())
    return for_each_entry(CsrView{{}, {}, matrix.columns.first, matrix.values.first}, entries, visit);
  in_batches<4>(
      entries, [&](Index k) { return matrix.words()[k]; },
      [&](Index /*k*/, PackedEntry entry) { visit(entry.column, entry.value()); });
}

// Those of a row's entries that lie past the `owned` columns.
CAIRN_KERNEL Range ghost_entries(const AnyCsrView& matrix, Index row, Index owned) {
  const Range entries = matrix.entries(row);
  return {first_not_below(matrix.columns, entries, owned), entries.last};
}

// A row that lies in its matrix.
struct StoredRow : AnyEntries {
  Index count;

  CAIRN_KERNEL StoredRow(const AnyCsrView& matrix, Index row) : StoredRow(matrix, matrix.entries(row)) {}
  CAIRN_KERNEL StoredRow(const AnyCsrView& matrix, Range entries)
      : AnyEntries(matrix.from(entries.first)), count(entries.size()) {}

  // Past the end, it is the padding of a PackedFour.
  CAIRN_KERNEL PackedEntry padded_entry(Index k) const {
    return k < count ? PackedEntry::of(columns[k], values[k]) : PackedEntry{count == 0 ? -1 : columns[0], 0};
  }
};

}  // namespace cairn
