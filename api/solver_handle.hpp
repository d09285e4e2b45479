#pragma once

#include "api/handles.hpp"
#include "api/include/cairn/solver.h"
#include "solver/solver.hpp"

struct cairn_solver : cairn::Handle {
  static constexpr const char* kind = "solver";

  explicit cairn_solver(const Handle& sibling) : Handle(sibling), solver(context(), shared->options) {}

  cairn::Solver solver;
  bool has_monitor = false, has_operator = false, has_preconditioner = false;
  std::string option_text;  // what cairn_solver_get_option last returned
};
