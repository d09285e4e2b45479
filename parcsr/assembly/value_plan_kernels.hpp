#pragma once

#include "device/kernel.hpp"

namespace cairn {

// A caller's array, continued by what other ranks sent.
template <class T>
struct Continued {
  const T* own;
  Index own_count;
  const T* incoming;

  CAIRN_KERNEL T operator[](Index k) const { return k < own_count ? own[k] : incoming[k - own_count]; }
};

template <class T>
struct PickEntries {
  Continued<T> from;
  const Index* sources;
  T* to;

  CAIRN_KERNEL void operator()(Index k) const { to[k] = from[sources[k]]; }
};

struct AddTerms {
  Continued<double> terms;
  const Index* sources;
  const Index* first_terms;
  double* sums;

  CAIRN_KERNEL void operator()(Index entry) const {
    double sum = terms[sources[first_terms[entry]]];
    for (const Index k : Range{first_terms[entry] + 1, first_terms[entry + 1]}) sum += terms[sources[k]];
    sums[entry] = sum;
  }
};

struct FindNotFiniteValue {
  using Total = FirstIndex;
  const double* values;

  CAIRN_KERNEL FirstIndex operator()(Index k) const { return is_finite(values[k]) ? FirstIndex{} : FirstIndex{k}; }
};

}  // namespace cairn
