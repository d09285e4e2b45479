// A task of a triangular solve on one thread: panel by panel, and down each column as it is stored.
#pragma once

#include <algorithm>

#include "sparse/ldlt/solve_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::ldlt {

inline void solve_panel(const SolveTriangle<Lower>& kernel, const Task& task, const Panel& panel, double* sums) {
  const Range places = overlap(panel.places, task.outputs);
  std::fill_n(sums, places.size(), 0);
  for (const Index column : overlap(panel.columns, task.inputs)) {
    const double input = kernel.side.input(panel, column);
    const Index first = larger(places.first, panel.diagonal_place(column));
    const double* const entries = kernel.entries + panel.entry(first, column);
    double* const own = sums + (first - places.first);
#pragma omp simd
    for (Index k = 0; k < places.last - first; ++k) own[k] += entries[k] * input;
  }
  for (const Index place : places) kernel.side.store(panel, place, sums[place - places.first]);
}

inline void solve_panel(const SolveTriangle<Upper>& kernel, const Task& task, const Panel& panel, double* sums) {
  const Range columns = overlap(panel.columns, task.outputs);
  const Range places = overlap(panel.places, task.inputs);
  double* const inputs = sums + kernel.room.sums;
  std::fill_n(sums, columns.size(), 0);
  for (const Index first : Range{places.first, places.last, kernel.room.inputs}) {
    const Range round{first, smaller(first + kernel.room.inputs, places.last)};
    for (const Index place : round) inputs[place - first] = kernel.side.input(panel, place);
    for (const Index column : columns) {
      const Range terms = overlap(Upper::terms(panel, column), round);
      if (terms.size() <= 0) break;
      const double* const entries = kernel.entries + panel.entry(terms.first, column);
      const double* const own = inputs + (terms.first - first);
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (Index k = 0; k < terms.size(); ++k) sum += entries[k] * own[k];
      sums[column - columns.first] += sum;
    }
  }
  for (const Index column : columns) kernel.side.store(panel, column, sums[column - columns.first]);
}

}  // namespace cairn::ldlt

template <class Side>
struct cairn::host::Form<cairn::ldlt::SolveTriangle<Side>> {
  static void run(const ldlt::SolveTriangle<Side>& kernel, Range items, Lane lane) {
    for (Index item = items.first; item < items.last; ++item) {
      const ldlt::Task& task = kernel.tasks[draw_ticket(lane, kernel.tickets)];
      await_zero(lane, kernel.counters + task.counter);
      for (const Index supernode : task.supernodes) {
        solve_panel(kernel, task, kernel.all_panels[supernode], reinterpret_cast<double*>(lane.scratch()));
      }
      count_down(lane, kernel.counters, task.successors);
    }
  }
};
#endif
