// The solves with L and L^T as products with inverted panels M = [I; -L21] L11^-1:
//
//   with L      [y; u] = M b + [0; c]     b and c include the children's u, and u goes to the parent
//   with L^T    x = M^T [y; x_below]
//
// A child leaves each number of u in a slot of its own in the parent's inbox, so every sum has a fixed order.
// All numbers lie in one work array: b and later x for each column, then y for each column, then the inboxes.
#pragma once

#include "sparse/ldlt/structure.hpp"

namespace cairn::ldlt {

struct Panel {
  Range columns, places;
  Index first_entry;

  CAIRN_KERNEL Index diagonal_place(Index column) const { return places.first + (column - columns.first); }
  CAIRN_KERNEL Index entry(Index place, Index column) const {
    return first_entry + panel_entry(places.size(), place - places.first, column - columns.first);
  }
};

// The starts of a run of supernodes, as in Structure.
struct PanelTable {
  const Index *columns, *places, *entries;
  Index count;

  CAIRN_KERNEL Panel operator[](Index k) const {
    return {{columns[k], columns[k + 1]}, {places[k], places[k + 1]}, entries[k]};
  }
  CAIRN_KERNEL Panel with_column(Index column) const { return holding(columns, column); }
  CAIRN_KERNEL Panel with_place(Index place) const { return holding(places, place); }

  // Some of them, copied for use after the next sync().
  template <class Group>
  CAIRN_KERNEL PanelTable staged(Group lanes, Range supernodes, Index* room) const {
    const Index starts = supernodes.size() + 1;
    for (const Index k : lanes.share({0, starts})) {
      const Index column = columns[supernodes.first + k];
      const Index place = places[supernodes.first + k];
      const Index entry = entries[supernodes.first + k];
      room[k] = column;
      room[starts + k] = place;
      room[2 * starts + k] = entry;
    }
    return {room, room + starts, room + 2 * starts, supernodes.size()};
  }

 private:
  CAIRN_KERNEL Panel holding(const Index* starts, Index item) const {
    return (*this)[first_not_below(starts, {1, count}, item + 1) - 1];
  }
};

// Inputs are columns, and outputs are places.
struct Lower {
  static constexpr bool outputs_adjoin = true;
  const Index* inbox_starts;  // for each place
  const Index* targets;       // for each place, where its result goes
  double* work;

  CAIRN_KERNEL static Panel with_input(const PanelTable& panels, Index column) { return panels.with_column(column); }
  CAIRN_KERNEL static Panel with_output(const PanelTable& panels, Index place) { return panels.with_place(place); }
  CAIRN_KERNEL static Range terms(const Panel& panel, Index place) {
    return {panel.columns.first, smaller(panel.columns.last, panel.columns.first + (place - panel.places.first) + 1)};
  }
  CAIRN_KERNEL static Index entry(const Panel& panel, Index place, Index column) { return panel.entry(place, column); }

  CAIRN_KERNEL double input(const Panel& panel, Index column) const {
    const double b = work[column];
    return b + received(panel.diagonal_place(column));
  }
  CAIRN_KERNEL void store(const Panel& panel, Index place, double sum) const {
    const Index target = targets[place];
    work[target] = place - panel.places.first < panel.columns.size() ? sum : sum + received(place);
  }

 private:
  // Most places hear from two children at most, whose loads go out together.
  CAIRN_KERNEL double received(Index place) const {
    const Range slots{inbox_starts[place], inbox_starts[place + 1]};
    const double first = slots.size() > 0 ? work[slots.first] : 0;
    const double second = slots.size() > 1 ? work[slots.first + 1] : 0;
    double sum = first + second;
    CAIRN_NO_UNROLL
    for (Index slot = slots.first + 2; slot < slots.last; ++slot) sum += work[slot];
    return sum;
  }
};

// Inputs are places, and outputs are columns.
struct Upper {
  static constexpr bool outputs_adjoin = false;
  const Index* sources;  // for each place, its y or x
  double* work;

  CAIRN_KERNEL static Panel with_input(const PanelTable& panels, Index place) { return panels.with_place(place); }
  CAIRN_KERNEL static Panel with_output(const PanelTable& panels, Index column) { return panels.with_column(column); }
  CAIRN_KERNEL static Range terms(const Panel& panel, Index column) {
    return {panel.diagonal_place(column), panel.places.last};
  }
  CAIRN_KERNEL static Index entry(const Panel& panel, Index column, Index place) { return panel.entry(place, column); }

  CAIRN_KERNEL double input(const Panel& /*panel*/, Index place) const { return work[sources[place]]; }
  CAIRN_KERNEL void store(const Panel& /*panel*/, Index column, double sum) const { work[column] = sum; }
};

CAIRN_ANYWHERE Range overlap(Range a, Range b) { return {larger(a.first, b.first), smaller(a.last, b.last)}; }

}  // namespace cairn::ldlt
