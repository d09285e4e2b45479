// A product C = A B whose three patterns are known. Each term a_ik b_kj has its place within row i of C written down,
// in the order of k and then j, so that new values need no search.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// A row's places start at a multiple of this, which lets 32 bits count more of them.
constexpr Count places_in_unit = 4;

struct TermCensus {
  Count units = 0;
  Largest<Index> longest_of_b, longest_of_c;

  CAIRN_ANYWHERE void merge(const TermCensus& other) {
    units += other.units;
    longest_of_b.merge(other.longest_of_b);
    longest_of_c.merge(other.longest_of_c);
  }
};

struct CountTerms {
  using Widths = Lanes<1, 4, 32>;
  using Total = TermCensus;
  CsrView a, b, c;
  Index* units;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    TermCensus census{0, {}, {c.entries(row).size()}};
    Count terms = 0;
    for (const Index k : lanes.share(a.entries(row))) {
      const Index length = b.entries(a.columns[k]).size();
      terms += length;
      census.longest_of_b.merge({length});
    }
    terms = lanes.sum(terms);
    if (!lanes.leader()) return census;
    census.units = divide_up(terms, places_in_unit);
    units[row] = static_cast<Index>(census.units);
    return census;
  }
};

template <class Place>
struct PlaceTerms {
  using Widths = Lanes<4, 8, 32>;
  CsrView a, b, c;
  const Index* first_units;
  Place* places;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range results = c.entries(row);
    Place* next = places + places_in_unit * first_units[row];
    for (const Index k : a.entries(row)) {
      const Range terms = b.entries(a.columns[k]);
      for (const Index j : lanes.share({0, terms.size()})) {
        next[j] = static_cast<Place>(first_not_below(c.columns, results, b.columns[terms.first + j]) - results.first);
      }
      next += terms.size();
    }
  }
};

// The lanes share one row of B at a time, so no two add to one place. It reads no column of B or C.
template <class Place>
struct AddPlacedTerms {
  using Widths = Lanes<2, 4, 8, 16, 32>;
  static constexpr bool uses_scratch = true;
  // The loads for so many rows of B, and so many entries of each for every lane, go out together.
  static constexpr int batch = CAIRN_GPU_COMPILER ? 4 : 1, depth = CAIRN_GPU_COMPILER ? 2 : 1;

  CsrView a, b, c;
  const Index* first_units;
  const Place* places;
  Index capacity;  // of scratch; a longer row is summed where it is stored

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range results = c.entries(row);
    double* const stored = c.values + results.first;
    if (!Group::concurrent || results.size() > capacity) return add_row(lanes, row, stored, results.size());
    auto* const sums = reinterpret_cast<double*>(lanes.scratch());
    add_row(lanes, row, sums, results.size());
    for (const Index k : lanes.share({0, results.size()})) stored[k] = sums[k];
  }

 private:
  template <class Group>
  CAIRN_KERNEL void add_row(Group lanes, Index row, double* sums, Index length) const {
    const Range factors = a.entries(row);
    const Place* next = places + places_in_unit * first_units[row];
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, length})) sums[k] = 0;
    lanes.sync();
    CAIRN_NO_UNROLL
    for (const Index first : Range{factors.first, factors.last, batch}) {
      next = add_batch(lanes, {first, factors.last}, next, sums);
    }
  }

  // Returns the places of the next batch.
  template <class Group>
  CAIRN_KERNEL const Place* add_batch(Group lanes, Range factors, const Place* next, double* sums) const {
    double factor[batch];
    Range terms[batch];
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) {
      factor[k] = k < factors.size() ? a.values[factors.first + k] : 0;
      terms[k] = k < factors.size() ? b.entries(a.columns[factors.first + k]) : Range{0, 0};
    }
    double value[batch][depth];
    Index place[batch][depth];
    Index before = 0;
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) {
      CAIRN_UNROLL
      for (int d = 0; d < depth; ++d) {
        const Index j = lanes.rank() + d * lanes.size();
        value[k][d] = j < terms[k].size() ? b.values[terms[k].first + j] : 0;
        place[k][d] = j < terms[k].size() ? next[before + j] : -1;
      }
      before += terms[k].size();
    }
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) {
      CAIRN_UNROLL
      for (int d = 0; d < depth; ++d) {
        if (place[k][d] >= 0) sums[place[k][d]] += factor[k] * value[k][d];
      }
      CAIRN_NO_UNROLL
      for (const Index j : lanes.share({depth * lanes.size(), terms[k].size()})) {
        sums[next[j]] += factor[k] * b.values[terms[k].first + j];
      }
      next += terms[k].size();
      lanes.sync();
    }
    return next;
  }
};

// Where no row of B has over four entries, one word holds the places of all the terms of an entry of A.
struct FourPlaces {
  static constexpr int size = 4;
  static constexpr Index none = UINT8_MAX;
  std::uint32_t word = UINT32_MAX;

  CAIRN_KERNEL Index operator[](int term) const {
    return term < size ? static_cast<Index>(word >> 8 * term & none) : none;
  }
  CAIRN_KERNEL void set(int term, Index place) { word ^= static_cast<std::uint32_t>(none ^ place) << 8 * term; }
};

struct PlaceFourTerms {
  using Widths = Lanes<4, 32>;
  CsrView a, b, c;
  const Index* first_units;
  FourPlaces* places;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range factors = a.entries(row), results = c.entries(row);
    for (const Index k : lanes.share({0, factors.size()})) {
      const Range terms = b.entries(a.columns[factors.first + k]);
      FourPlaces found;
      for (const Index j : terms)
        found.set(j - terms.first, first_not_below(c.columns, results, b.columns[j]) - results.first);
      places[first_units[row] + k] = found;
    }
  }
};

// AddPlacedTerms for those, in groups of at least four lanes. Each reads one entry of A and shows it to the others,
// since a warp pays for each line of memory that a load touches.
struct AddFourPlacedTerms {
  using Widths = Lanes<FourPlaces::size>;
  static constexpr bool uses_scratch = true;
  static constexpr int batch = FourPlaces::size;

  CsrView a, b, c;
  const Index* first_units;
  const FourPlaces* places;
  bool b_in_fours;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range factors = a.entries(row), results = c.entries(row);
    const FourPlaces* const own_places = places + (first_units[row] - factors.first);
    auto* const sums = reinterpret_cast<double*>(lanes.scratch());
    Factor next = read(factors.first + lanes.rank(), factors.last, own_places);
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, results.size()})) sums[k] = 0;
    CAIRN_NO_UNROLL
    for (const Index first : Range{factors.first, factors.last, batch}) {
      const Factor own = next;
      next = read(first + batch + lanes.rank(), factors.last, own_places);
      add_batch(lanes, own, sums);
    }
    lanes.sync();
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, results.size()})) c.values[results.first + k] = sums[k];
  }

 private:
  struct Factor {
    double value = 0;
    Index first_term = 0;
    FourPlaces places;
  };

  CAIRN_KERNEL Factor read(Index k, Index end, const FourPlaces* own_places) const {
    if (k >= end) return {};
    return {a.values[k], b_in_fours ? FourPlaces::size * a.columns[k] : b.starts[a.columns[k]], own_places[k]};
  }

  template <class Group>
  CAIRN_KERNEL void add_batch(Group lanes, Factor own, double* sums) const {
    Factor factors[batch];
    double terms[batch];
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) factors[k] = lanes.broadcast(own, k);
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) {
      const bool has_term = factors[k].places[lanes.rank()] != FourPlaces::none;
      terms[k] = has_term ? b.values[factors[k].first_term + lanes.rank()] : 0;
    }
    CAIRN_UNROLL
    for (int k = 0; k < batch; ++k) {
      const Index place = factors[k].places[lanes.rank()];
      lanes.sync();
      if (place != FourPlaces::none) sums[place] += factors[k].value * terms[k];
    }
  }
};

// The total is 0 if two patterns are the same.
struct ComparePatterns {
  using Widths = Lanes<1, 4, 32>;
  using Total = Count;
  CsrView one, other;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    const Range ones = one.entries(row), others = other.entries(row);
    if (ones.size() != others.size()) return 1;
    Count differences = 0;
    for (const Index k : lanes.share({0, ones.size()})) {
      differences += one.columns[ones.first + k] != other.columns[others.first + k] ? 1 : 0;
    }
    return differences;
  }
};

}  // namespace cairn
