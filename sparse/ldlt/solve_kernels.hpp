// A triangular solve in one launch. Each group takes a task, waits for its inputs, gathers them in scratch, multiplies
// them by its part of the panels, and tells the tasks that wait for it.
#pragma once

#include "device/loads.hpp"
#include "device/task_graph.hpp"
#include "sparse/ldlt/sides.hpp"
#include "sparse/ldlt/task.hpp"

namespace cairn::ldlt {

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
          lanes.share(round), [&](Index input) { return side.input(Side::with_input(panels, input), input); },
          [&](Index input, double value) { inputs[input - first] = value; });
      lanes.sync();
      multiply(lanes, task, panels, round, inputs, sums);
      lanes.sync();
    }
    for (const Index k : lanes.share({0, outputs})) {
      double sum = 0;
      for (Index slice = 0; slice < task.slices; ++slice) sum += sums[slice * outputs + k];
      const Index output = task.outputs.first + k;
      side.store(Side::with_output(panels, output), output, sum);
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
      const Panel panel = Side::with_output(panels, output);
      const Range terms = overlap(Side::terms(panel, output), round);
      double sum = 0;
      in_batches<8>(
          {terms.first + slice, terms.last, task.slices},
          [&](Index input) { return entries[Side::entry(panel, output, input)]; },
          [&](Index input, double entry) { sum += entry * inputs[input - round.first]; });
      sums[slice * outputs + (output - task.outputs.first)] += sum;
    }
  }
};

}  // namespace cairn::ldlt

#ifdef CAIRN_TARGET_HOST
#include "sparse/ldlt/host/solve.hpp"
#endif
