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

  CAIRN_KERNEL bool has(int k) const { return k == 0 ? at[0].column >= 0 : at[k].column != at[0].column; }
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
  Index* starts = nullptr;
  Index* ends = nullptr;

  AnyCsrView() = default;
  // NOLINTBEGIN(google-explicit-constructor): a kernel that takes either form is given the matrix itself
  CAIRN_ANYWHERE AnyCsrView(const CsrView& plain)
      : AnyEntries(plain.columns, plain.values), starts(plain.starts), ends(plain.ends) {}
  AnyCsrView(const Csr& matrix)
      : AnyEntries(matrix.columns, matrix.values, matrix.packed()), starts(matrix.starts), ends(matrix.ends) {}
  // NOLINTEND(google-explicit-constructor)

  CAIRN_ANYWHERE Range entries(Index row) const { return {starts[row], ends[row]}; }
};

template <class Visit>
CAIRN_KERNEL void for_each_entry(const AnyCsrView& matrix, Range entries, const Visit& visit) {
  if (!matrix.packed())
    return for_each_entry(CsrView{{}, {}, matrix.columns.first, matrix.values.first}, entries, visit);
  constexpr int batch = CAIRN_GPU_COMPILER ? 4 : 1;
  CAIRN_NO_UNROLL
  for (Index first = entries.first; first < entries.last; first += batch * entries.stride) {
    PackedEntry read[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * entries.stride;
      read[b] = k < entries.last ? matrix.words()[k] : PackedEntry{};
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      if (first + b * entries.stride < entries.last) visit(read[b].column, read[b].value());
    }
  }
}

// A row that lies in its matrix.
struct StoredRow : AnyEntries {
  Index count;

  CAIRN_KERNEL StoredRow(const AnyCsrView& matrix, Index row)
      : AnyEntries(matrix.from(matrix.starts[row])), count(matrix.entries(row).size()) {}
};

}  // namespace cairn
