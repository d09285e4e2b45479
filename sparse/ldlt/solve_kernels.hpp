// The solves with L and L^T as products with inverted panels M = [I; -L21] L11^-1:
//
//   with L      [y; u] = M b + [0; c]     b and c include the children's u, and u goes to the parent
//   with L^T    x = M^T [y; x_below]
//
// A child leaves each number of u in a slot of its own in the parent's inbox, so every sum has a fixed order.
// All numbers lie in one work array: b and later x for each column, then y for each column, then the inboxes.
#pragma once

#include "device/task_graph.hpp"
#include "sparse/ldlt/structure.hpp"
#include "sparse/ldlt/task.hpp"

namespace cairn::ldlt {

struct Panel {
  Index first_column, first_place, first_entry;
  Index width, height;

  CAIRN_KERNEL Index diagonal_place(Index column) const { return first_place + (column - first_column); }
  CAIRN_KERNEL Index entry(Index place, Index column) const {
    return first_entry + panel_entry(height, place - first_place, column - first_column);
  }
};

// The starts of a run of supernodes, as in Structure.
struct PanelTable {
  const Index *columns, *places, *entries;
  Index count;

  CAIRN_KERNEL Panel with_column(Index column) const {
    return before(first_not_below(columns, {1, count}, column + 1));
  }
  CAIRN_KERNEL Panel with_place(Index place) const { return before(first_not_below(places, {1, count}, place + 1)); }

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
  CAIRN_KERNEL Panel before(Index next) const {
    const Index k = next - 1;
    return {columns[k], places[k], entries[k], columns[next] - columns[k], places[next] - places[k]};
  }
};

// Inputs are columns, and outputs are places.
struct Lower {
  static constexpr bool outputs_adjoin = true;
  const Index* inbox_starts;  // for each place
  const Index* targets;       // for each place, where its result goes
  double* work;

  CAIRN_KERNEL static Panel panel_of(const PanelTable& panels, Index place) { return panels.with_place(place); }
  CAIRN_KERNEL static Range terms(const Panel& panel, Index place) {
    return {panel.first_column, panel.first_column + smaller(panel.width, place - panel.first_place + 1)};
  }
  CAIRN_KERNEL static Index entry(const Panel& panel, Index place, Index column) { return panel.entry(place, column); }

  CAIRN_KERNEL double input(const PanelTable& panels, Index column) const {
    const double b = work[column];
    return b + received(panels.with_column(column).diagonal_place(column));
  }
  CAIRN_KERNEL void store(const PanelTable& panels, Index place, double sum) const {
    const Index target = targets[place];
    const Panel panel = panels.with_place(place);
    work[target] = place - panel.first_place < panel.width ? sum : sum + received(place);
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

  CAIRN_KERNEL static Panel panel_of(const PanelTable& panels, Index column) { return panels.with_column(column); }
  CAIRN_KERNEL static Range terms(const Panel& panel, Index column) {
    return {panel.diagonal_place(column), panel.first_place + panel.height};
  }
  CAIRN_KERNEL static Index entry(const Panel& panel, Index column, Index place) { return panel.entry(place, column); }

  CAIRN_KERNEL double input(const PanelTable& /*panels*/, Index place) const { return work[sources[place]]; }
  CAIRN_KERNEL void store(const PanelTable& /*panels*/, Index column, double sum) const { work[column] = sum; }
};

// Calls use(k, load(k)) for each k of a range. The loads of a batch go out together, before the first is needed.
template <int batch_on_gpu, class Load, class Use>
CAIRN_KERNEL void in_batches(Range range, const Load& load, const Use& use) {
  constexpr int batch = CAIRN_GPU_COMPILER ? batch_on_gpu : 1;
  CAIRN_NO_UNROLL
  for (Index first = range.first; first < range.last; first += batch * range.stride) {
    double loaded[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * range.stride;
      loaded[b] = k < range.last ? load(k) : 0;
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      if (const Index k = first + b * range.stride; k < range.last) use(k, loaded[b]);
    }
  }
}

// One item for each task.
template <class Side>
struct SolveTriangle {
  using Widths = Lanes<128, 256, 512>;
  static constexpr bool uses_scratch = true;

  Side side;
  PanelTable all_panels;
  const double* entries;
  const Task* tasks;
  TaskCounter *tickets, *counters;
  Room room;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index /*item*/) const {
    auto* const inputs = reinterpret_cast<double*>(lanes.scratch());
    double* const sums = inputs + room.inputs;
    const Task task = tasks[draw_ticket(lanes, tickets)];
    const PanelTable panels = all_panels.staged(lanes, task.supernodes, reinterpret_cast<Index*>(sums + room.sums));
    const Index outputs = task.outputs.size();
    for (const Index k : lanes.share({0, outputs * task.slices})) sums[k] = 0;
    await_zero(lanes, counters + task.counter);

    for (const Index first : Range{task.inputs.first, task.inputs.last, room.inputs}) {
      const Range round{first, smaller(first + room.inputs, task.inputs.last)};
      in_batches<4>(
          lanes.share(round), [&](Index input) { return side.input(panels, input); },
          [&](Index input, double value) { inputs[input - first] = value; });
      lanes.sync();
      multiply(lanes, task, panels, round, inputs, sums);
      lanes.sync();
    }
    for (const Index output : lanes.share({0, outputs})) {
      double sum = 0;
      for (Index slice = 0; slice < task.slices; ++slice) sum += sums[slice * outputs + output];
      side.store(panels, task.outputs.first + output, sum);
    }
    count_down(lanes, counters, task.successors);
  }

 private:
  // Adjacent lanes take adjacent entries.
  template <class Group>
  CAIRN_KERNEL void multiply(Group lanes, const Task& task, const PanelTable& panels, Range round, const double* inputs,
                             double* sums) const {
    const Index outputs = task.outputs.size();
    for (const Index k : lanes.share({0, outputs * task.slices})) {
      const Index slice = Side::outputs_adjoin ? k / outputs : k % task.slices;
      const Index output = task.outputs.first + (Side::outputs_adjoin ? k % outputs : k / task.slices);
      const Panel panel = Side::panel_of(panels, output);
      const Range terms = Side::terms(panel, output);
      double sum = 0;
      in_batches<8>(
          {larger(terms.first, round.first) + slice, smaller(terms.last, round.last), task.slices},
          [&](Index input) { return entries[Side::entry(panel, output, input)]; },
          [&](Index input, double entry) { sum += entry * inputs[input - round.first]; });
      sums[slice * outputs + (output - task.outputs.first)] += sum;
    }
  }
};

}  // namespace cairn::ldlt
