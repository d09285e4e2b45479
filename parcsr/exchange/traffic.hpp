#pragma once

#include "parcsr/exchange/route.hpp"

namespace cairn {

// What this rank sends during one visit of a cycle to a level, for one right-hand side.
struct Traffic {
  Count neighbours = 0;  // the ranks that read its values in a sweep
  Count messages = 0, bytes = 0;

  template <class Real>
  void add(const Route& route, Count times = 1) {
    messages += times * static_cast<Count>(route.sends().size());
    bytes += times * route.outgoing() * static_cast<Count>(sizeof(Real));
  }
};

}  // namespace cairn
