#include "reservoir/wells.hpp"

#include "api/include/cairn/wells.h"
#include "api/solver_handle.hpp"

using namespace cairn;

struct cairn_wells : Handle {
  static constexpr const char* kind = "wells";

  cairn_wells(const Handle& sibling, const WellsInput& input)
      : Handle(sibling), wells(std::make_shared<Wells>(context(), input)) {}

  std::shared_ptr<Wells> wells;  // solvers share them
};

namespace {

BlockRowsInput block_rows(const cairn_well_blocks* blocks, const char* name) {
  return {require(blocks, name)->offsets, blocks->columns, blocks->values};
}

void require_size(const cairn_vector* vector, const char* name, Index size, const char* whose) {
  if (vector->values.size() != size) {
    throw Error(Status::invalid_input, "the vector ", name, " has ", vector->values.size(),
                " local entries, but this rank's ", whose, " have ", size, " unknowns");
  }
}

}  // namespace

cairn_status cairn_wells_create(cairn_context* context, int64_t local_cells, int cell_unknowns, int64_t local_wells,
                                const int64_t* segment_offsets, int segment_unknowns, const cairn_well_blocks* b,
                                const cairn_well_blocks* c, const cairn_well_blocks* d, int base, cairn_memory memory,
                                cairn_wells** wells) {
  return collective(context, [&](Context& on) {
    WellsInput input;
    on.ranks().together([&] {
      require_output(wells, "wells");
      input = {local_cells,           cell_unknowns,      local_wells,
               segment_offsets,       segment_unknowns,   block_rows(b, "b"),
               block_rows(c, "c"),    block_rows(d, "d"), base,
               checked_memory(memory)};
    });
    auto created = std::make_unique<cairn_wells>(*context, input);
    finish_with(on, input.memory);
    *wells = created.release();
  });
}

void cairn_wells_destroy(cairn_wells* wells) { destroy(wells); }

cairn_status cairn_wells_set_values(cairn_wells* wells, const double* b, const double* c, const double* d,
                                    cairn_memory memory) {
  return collective(wells, [&](Context& on) {
    Memory place{};
    on.ranks().together([&] { place = checked_memory(memory); });
    wells->wells->set_values(b, c, d, place);
    finish_with(on, place);
  });
}

cairn_status cairn_wells_apply(const cairn_wells* wells, const cairn_vector* x, cairn_vector* y) {
  return collective(wells, [&](Context& on) {
    on.ranks().together([&] {
      require_vectors(*wells, x, "x", y, "y");
      require_size(x, "x", wells->wells->cell_rows(), "cells");
      require_size(y, "y", wells->wells->cell_rows(), "cells");
    });
    wells->wells->apply(x->values, y->values);
  });
}

cairn_status cairn_wells_eliminate(const cairn_wells* wells, const cairn_vector* r_w, cairn_vector* r) {
  return collective(wells, [&](Context& on) {
    on.ranks().together([&] {
      require_vectors(*wells, r_w, "r_w", r, "r");
      require_size(r_w, "r_w", wells->wells->well_rows(), "wells");
      require_size(r, "r", wells->wells->cell_rows(), "cells");
    });
    wells->wells->eliminate(r_w->values, r->values);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_wells_recover(const cairn_wells* wells, const cairn_vector* r_w, const cairn_vector* x,
                                 cairn_vector* x_w) {
  return collective(wells, [&](Context& on) {
    on.ranks().together([&] {
      require_sibling(*wells, r_w, "r_w");
      require_vectors(*wells, x, "x", x_w, "x_w");
      require_size(r_w, "r_w", wells->wells->well_rows(), "wells");
      require_size(x, "x", wells->wells->cell_rows(), "cells");
      require_size(x_w, "x_w", wells->wells->well_rows(), "wells");
    });
    wells->wells->recover(r_w->values, x->values, x_w->values);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_set_wells(cairn_solver* solver, const cairn_wells* wells) {
  return collective(solver, [&](Context&) {
    require_on_all_or_none(*solver, wells, "wells");
    if (wells == nullptr) return solver->solver.set_operator_term({});
    const auto add = [kept = wells->wells](const double* x, double* y) { kept->apply(x, y); };
    solver->solver.set_operator_term(OperatorTerm{wells->wells->cell_rows(), add});
  });
}

cairn_status cairn_solver_set_pressure_weights(cairn_solver* solver, const cairn_vector* weights) {
  return collective(solver, [&](Context&) {
    require_on_all_or_none(*solver, weights, "weights");
    if (weights == nullptr) return solver->solver.inputs().erase("pressure_weights");
    solver->solver.inputs().set("pressure_weights", TallMatrix{1, weights->values});
  });
}
