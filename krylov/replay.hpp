// The loop of the methods that keep their scalars on the device. On one rank, or in stream order, it waits once
// an iteration, and replays the iteration as a graph.
#pragma once

#include <algorithm>
#include <cmath>

#include "krylov/method.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

// queue(live, progress) queues an iteration of the states that are still going, which leaves a Progress for each.
// goes_on(state, progress) judges one.
template <class State, class Queue, class Judge>
void iterate_in_step(const Operators& operators, std::vector<State>& states, const Queue& queue, const Judge& goes_on) {
  // Once one state has ended the others are near their ends, and a new graph may not pay.
  constexpr int iterations_before_another_graph = 4;
  Context& context = operators.context();
  auto* const progress = static_cast<Progress*>(context.runtime().mailbox());
  std::vector<State*> live;
  for (State& state : states) live.push_back(&state);
  const std::function<void()> iteration = [&] { queue(live, progress); };

  std::function<void()> next = iteration;
  for (int before_graph = 1; !live.empty();) {
    {
      // A replay cannot block, so it needs no meeting.
      const StreamOrder order = before_graph > 0 ? operators.stream_order(live.size())
                                                 : StreamOrder(context, operators.go_in_stream_order(live.size()));
      next();
      // This iteration keeps the device busy while the rest are recorded.
      if (--before_graph == 0 && operators.recordable()) next = order.record(iteration);
      context.runtime().synchronize();
    }
    std::vector<double> found;
    for (std::size_t k = 0; k < live.size(); ++k) {
      found.insert(found.end(), {progress[k].residual_squared, progress[k].step});
    }
    context.ranks().all_reduce(found.data(), static_cast<int>(found.size()), Communicator::Reduction::sum);

    std::vector<State*> going;
    for (std::size_t k = 0; k < live.size(); ++k) {
      if (goes_on(*live[k], Progress{found[2 * k], found[2 * k + 1]})) going.push_back(live[k]);
    }
    if (going.size() == live.size()) continue;
    live = going;
    next = iteration;
    before_graph = iterations_before_another_graph;
  }
}

}  // namespace cairn
