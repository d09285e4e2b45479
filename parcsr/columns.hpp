// Several vectors that share the passes over a matrix.
#pragma once

#include "device/kernel.hpp"

// The host's compiler would stop at eight turns.
#if CAIRN_GPU_COMPILER
#define CAIRN_UNROLL_COLUMNS CAIRN_UNROLL
#else
#define CAIRN_UNROLL_COLUMNS _Pragma("GCC unroll 16")
#endif

namespace cairn {

// A thread keeps a sum for each column in its registers, which bounds their number.
constexpr int most_columns = 10;

// One number for each column.
template <class T>
struct Batch {
  T at[most_columns] = {};

  template <class Entry>
  CAIRN_ANYWHERE static Batch of(const Entry& entry) {
    Batch batch;
    CAIRN_UNROLL_COLUMNS
    for (int k = 0; k < most_columns; ++k) batch.at[k] = static_cast<T>(entry(k));
    return batch;
  }
  CAIRN_ANYWHERE T operator[](int k) const { return at[k]; }
  CAIRN_ANYWHERE void merge(const Batch& other) {
    *this = of([&](int k) { return at[k] + other[k]; });
  }
};

// Vectors that lie apart. An absent column reads as zeros.
template <class T>
struct Columns {
  using Number = std::remove_const_t<T>;
  int count = 0;
  T* at[most_columns] = {};

  void add(T* column) { at[count++] = column; }
  Columns<const T> read_only() const {
    Columns<const T> columns;
    for (int k = 0; k < count; ++k) columns.add(at[k]);
    return columns;
  }

  CAIRN_KERNEL Batch<Number> load(Index i) const {
    return Batch<Number>::of([&](int k) { return k < count ? at[k][i] : 0; });
  }
  CAIRN_KERNEL void store(Index i, const Batch<Number>& values) const {
    CAIRN_UNROLL_COLUMNS
    for (int k = 0; k < most_columns; ++k) {
      if (k < count) at[k][i] = values[k];
    }
  }
};

// Vectors that are interleaved in planes of four columns, or two in the last, so that a thread reads a row's numbers
// with few wide loads and a warp reads whole lines.
template <class Real>
struct Interleaved {
  using Number = Real;
  Real* data;
  Index size;  // of a column; a multiple of 4
  int count;

  static Index padded(Index size) { return divide_up(size, 4) * 4; }
  static Count room(Index size, int count) { return Count{padded(size)} * smaller(padded(count), most_columns); }

  CAIRN_KERNEL Batch<Real> load(Index i) const {
    Plane<4> first = plane<4>(0)[i], second{};
    Plane<2> third{};
    if (count > 4) second = plane<4>(4)[i];
    if (count > 8) third = plane<2>(8)[i];
    return Batch<Real>::of([&](int k) { return k < 4 ? first.at[k] : k < 8 ? second.at[k - 4] : third.at[k - 8]; });
  }
  CAIRN_KERNEL void store(Index i, const Batch<Real>& v) const {
    plane<4>(0)[i] = {{v[0], v[1], v[2], v[3]}};
    if (count > 4) plane<4>(4)[i] = {{v[4], v[5], v[6], v[7]}};
    if (count > 8) plane<2>(8)[i] = {{v[8], v[9]}};
  }

 private:
  static_assert(most_columns == 10);

  template <int width>
  struct alignas(smaller<std::size_t>(16, width * sizeof(Real))) Plane {
    Real at[width];
  };

  template <int width>
  CAIRN_KERNEL Plane<width>* plane(int first_column) const {
    return reinterpret_cast<Plane<width>*>(data + Count{size} * first_column);
  }
};

}  // namespace cairn
