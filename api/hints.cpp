#include "preconditioners/inputs.hpp"

#include "api/solver_handle.hpp"
#include "api/vector_list.hpp"
#include "parcsr/assembly/caller_arrays.hpp"

using namespace cairn;

namespace {

template <class T>
Array<T> own_copy(Context& context, const T* array, Count size, cairn_memory memory, const char* name) {
  const Memory place = checked_memory(memory);
  require_array(array, size, name);
  Array<T> copy(context, checked_size(size, name));
  copy_from_caller(context, array, place, copy);
  finish_with(context, place);
  return copy;
}

}  // namespace

cairn_status cairn_solver_set_coordinates(cairn_solver* solver, int dimensions, int64_t local_nodes,
                                          const double* coordinates, cairn_memory memory) {
  return collective(solver, [&](Context& on) {
    const bool undo = !on.ranks().any(local_nodes != 0);
    Array<double> copy;
    on.ranks().together([&] {
      if (undo) return;
      if (dimensions < 1 || dimensions > 3) {
        throw Error(Status::invalid_input, "coordinates have 1, 2 or 3 dimensions, not ", dimensions);
      }
      copy = own_copy(on, coordinates, Count{dimensions} * checked_size(local_nodes, "nodes"), memory, "coordinates");
    });
    set_coordinates(on, solver->solver.inputs(), undo ? 0 : dimensions, copy);
  });
}

cairn_status cairn_solver_set_near_null_space(cairn_solver* solver, int count, cairn_vector* const* vectors) {
  return collective(solver, [&](Context& on) {
    std::vector<Array<double>> arrays;
    on.ranks().together([&] {
      if (count > most_near_null_vectors) {
        throw Error(Status::invalid_input, "a near-null space has at most ", most_near_null_vectors, " vectors, not ",
                    count);
      }
      arrays = vector_list(*solver, count, vectors, "vectors");
    });
    set_vectors(on, solver->solver.inputs(), "near_null_space", arrays);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_set_components(cairn_solver* solver, int64_t local_rows, const int* components,
                                         cairn_memory memory) {
  return collective(solver, [&](Context& on) {
    Array<Index> copy;
    on.ranks().together([&] { copy = own_copy(on, components, local_rows, memory, "components"); });
    set_components(on, solver->solver.inputs(), "components", copy);
  });
}

cairn_status cairn_solver_set_input_vectors(cairn_solver* solver, const char* name, int count,
                                            cairn_vector* const* vectors) {
  return collective(solver, [&](Context& on) {
    std::vector<Array<double>> arrays;
    on.ranks().together([&] {
      require(name, "name");
      arrays = vector_list(*solver, count, vectors, "vectors");
    });
    set_vectors(on, solver->solver.inputs(), name, arrays);
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_solver_set_input_matrix(cairn_solver* solver, const char* name, const cairn_matrix* matrix) {
  return collective(solver, [&](Context& on) {
    require_on_all_or_none(*solver, matrix, "matrix");
    Inputs changed = solver->solver.inputs();
    on.ranks().together(
        [&] { set_matrix(changed, require(name, "name"), matrix != nullptr ? matrix->matrix : nullptr); });
    solver->solver.inputs() = std::move(changed);
  });
}
