// The type "cairn" of PETSc's preconditioners.
#include <petsc/private/pcimpl.h>

#include <cstdlib>
#include <limits>
#include <utility>

#include "plugins/petsc/options.hpp"
#include "plugins/petsc/report.hpp"
#include "plugins/petsc/types.hpp"
#include "plugins/run/settings.hpp"

namespace cairn::plugin {
namespace {

constexpr PetscInt most_unknowns_per_node = 64;

// All that a preconditioner is made from, but for the matrix's entries.
struct Settings {
  std::string backend = "auto";
  OptionValues options;
  PetscInt block_size = 1;
  PetscObjectId matrix = 0, near_null_space = 0;
  bool on_device = false;
  int coordinate_sets = 0;  // of the mesh's matrices too; a count, which changes on all ranks alike

  auto fields() const {
    return std::tie(backend, options, block_size, matrix, near_null_space, on_device, coordinate_sets);
  }
};

// A matrix, with the values that it had at some time.
using Version = std::pair<PetscObjectId, PetscObjectState>;

Version version_of(Mat matrix) {
  PetscObjectState state = 0;
  call(PetscObjectStateGet(object(matrix), &state));
  return {id_of(matrix), state};
}

using SharedMat = std::shared_ptr<std::remove_pointer_t<Mat>>;

struct State {
  Settings wanted, in_use;
  PetscInt dimensions = 0;
  std::vector<double> coordinates;
  SharedMat gradient, curl;
  std::unique_ptr<Preconditioner> preconditioner;
  bool shares_device = false, has_other_operator = false;
  AijMatrix::Signature pattern;
  Version held;  // by the preconditioner
};

State& state_of(PC pc) { return *static_cast<State*>(pc->data); }

Preconditioner& preconditioner_of(PC pc) {
  if (!state_of(pc).preconditioner) refuse("the latest setup failed");
  return *state_of(pc).preconditioner;
}

// They hold where `cairn run` has made PETSc's own types mean Cairn, unless PETSc's options say otherwise.
void take_settings_of_run(Settings& settings) {
  const char* const text = std::getenv(takeover::settings_variable);
  const takeover::Settings given = takeover::read_settings(text != nullptr ? text : "");
  if (given.petsc_types.empty()) return;
  settings.backend = given.backend;
  for (const auto& [name, value] : given.options) {
    if (!is_krylov_option(name)) settings.options[name] = value;
  }
}

template <class Items>
PetscErrorCode set_from_options(PC pc, Items items) {
  return guard(pc, [&] {
    Settings& settings = state_of(pc).wanted;
    read_option(items, "-pc_cairn_backend", "Where Cairn works: auto, host, cuda or hip; cuda:1 also picks the device.",
                settings.backend);
    for (int index = 0; index < cairn_option_count(); ++index) {
      const bool is_krylovs = is_krylov_option(describe_option(index, "name"));
      read_option(items, "-pc_cairn_", index, settings.options,
                  is_krylovs ? "An error here, where the KSP iterates." : nullptr);
    }
    read_part_options(items, object(pc), "-pc_cairn_", settings.options);
  });
}

PetscErrorCode set_coordinates(PC pc, PetscInt dimensions, PetscInt count, PetscReal* coordinates) {
  return guard(pc, [&] {
    State& state = state_of(pc);
    together(PetscObjectComm(object(pc)), [&] {
      if (count > 0 && coordinates == nullptr) refuse("the coordinates are null");
      state.coordinates.assign(coordinates, coordinates + int64_t{dimensions} * count);
    });
    state.dimensions = dimensions;
    ++state.wanted.coordinate_sets;
  });
}

template <SharedMat State::*input>
PetscErrorCode set_mesh_matrix(PC pc, Mat matrix) {
  return guard(pc, [&] {
    call(PetscObjectReference(object(matrix)));
    state_of(pc).*input = SharedMat(matrix, [](Mat own) { static_cast<void>(MatDestroy(&own)); });
    ++state_of(pc).wanted.coordinate_sets;
  });
}

// As for PETSc's type hypre, the coordinates are those of the vertices once there is a gradient.
void give_mesh(const State& state, Preconditioner& preconditioner) {
  for (const auto& [name, matrix] : {std::pair{"gradient", state.gradient}, {"curl", state.curl}}) {
    if (matrix) preconditioner.set_input(name, AijMatrix(matrix.get(), false).rows(false));
  }
  preconditioner.set_vertices(static_cast<int>(state.dimensions), state.coordinates);
}

// PETSc lets a program give a position for each node, or for each row.
std::vector<double> node_coordinates(const State& state, int64_t local_rows, int64_t unknowns_per_node) {
  if (static_cast<int64_t>(state.coordinates.size()) != local_rows * state.dimensions) return state.coordinates;
  std::vector<double> coordinates;
  for (int64_t row = 0; row < local_rows; row += unknowns_per_node) {
    const double* position = state.coordinates.data() + row * state.dimensions;
    coordinates.insert(coordinates.end(), position, position + state.dimensions);
  }
  return coordinates;
}

std::unique_ptr<Preconditioner> make_preconditioner(PC pc, MatNullSpace near_null_space) {
  State& state = state_of(pc);
  const Settings& settings = state.wanted;
  MPI_Comm ranks = PetscObjectComm(object(pc));
  PetscInt local_rows = 0;
  call(MatGetLocalSize(pc->pmat, &local_rows, nullptr));
  auto made = std::make_unique<Preconditioner>(open_petsc_context(settings.backend, ranks, settings.on_device), ranks);
  // A device that was picked by its number may not be PETSc's.
  state.shares_device =
      settings.on_device && is_on_gpu(made->context()) && settings.backend.find(':') == std::string::npos;
  OptionValues options = settings.options;
  options.emplace("unknowns_per_node",
                  std::to_string(settings.block_size <= most_unknowns_per_node ? settings.block_size : 1));
  for (const auto& [name, value] : options) {
    refuse_krylov_option(name.c_str());
    made->set_option(name.c_str(), value.c_str());
  }
  if (state.gradient) {
    give_mesh(state, *made);
  } else {
    made->set_coordinates(static_cast<int>(state.dimensions),
                          node_coordinates(state, local_rows, std::stoi(made->option("unknowns_per_node"))));
  }
  with_vectors(near_null_space, local_rows, state.shares_device,
               [&](const std::vector<Values>& vectors) { made->set_near_null_space(vectors, local_rows); });
  return made;
}

// PETSc's way with a matrix that does not suit a PC is a reason on the KSP, after which a time stepper tries again.
bool has_succeeded(PC pc, const Outcome& setup) {
  pc->failedreason = setup.status == CAIRN_SUCCESS ? PC_NOERROR : PC_SETUP_ERROR;
  if (setup.status == CAIRN_SUCCESS) return true;
  if (setup.status != CAIRN_INVALID_INPUT || pc->erroriffailure) throw Failure(setup.status, setup.message.data());
  call(PetscInfo(pc, "Cairn: %s\n", setup.message.data()));
  return false;
}

PetscErrorCode set_up(PC pc) {
  return guard(pc, [&] {
    State& state = state_of(pc);
    // One that fails is dropped, so that a program which goes on does not get the former matrix's.
    std::unique_ptr<Preconditioner> preconditioner = std::move(state.preconditioner);
    MPI_Comm ranks = PetscObjectComm(object(pc));
    AijMatrix matrix(pc->pmat);
    MatNullSpace near_null_space = nullptr;
    call(MatGetBlockSize(pc->pmat, &state.wanted.block_size));
    call(MatGetNearNullSpace(pc->pmat, &near_null_space));
    state.wanted.matrix = id_of(pc->pmat);
    state.wanted.near_null_space = id_of(near_null_space);
    state.wanted.on_device = on_all(ranks, matrix.is_on_device());
    if (!preconditioner || state.wanted.fields() != state.in_use.fields()) {
      preconditioner = make_preconditioner(pc, near_null_space);
      state.in_use = state.wanted;
    }
    const bool same_pattern = on_all(ranks, std::exchange(state.pattern, matrix.signature()) == matrix.signature());
    const auto read_rows = [&] { return matrix.rows(state.shares_device); };
    if (!has_succeeded(pc, attempt([&] { preconditioner->setup(read_rows, same_pattern); }))) return;
    state.held = version_of(pc->pmat);
    state.has_other_operator = false;
    state.preconditioner = std::move(preconditioner);
  });
}

void apply_to(PC pc, Vec r, Vec z, bool transposed) {
  if (pc->failedreason == PC_SETUP_ERROR) return call(VecSet(z, std::numeric_limits<double>::infinity()));
  Preconditioner& preconditioner = preconditioner_of(pc);
  const Outcome outcome = attempt([&] {
    const VecArray input(r, VecArray::Use::read, state_of(pc).shares_device);
    const VecArray output(z, VecArray::Use::write, state_of(pc).shares_device);
    preconditioner.apply(input.values(), output.values(), transposed);
  });
  if (outcome.status == CAIRN_SUCCESS) return;
  // Passed on, a vector that is not finite ends the KSP in a way that a time stepper survives.
  PetscReal size = 0;
  if (outcome.status == CAIRN_INVALID_INPUT) call(VecNorm(r, NORM_1, &size));
  if (!PetscIsInfOrNanReal(size)) throw Failure(outcome.status, outcome.message.data());
  call(VecCopy(r, z));
}

template <bool transposed>
PetscErrorCode apply(PC pc, Vec r, Vec z) {
  return guard(pc, [&] { apply_to(pc, r, z, transposed); });
}

PetscErrorCode apply_to_columns(PC pc, Mat r, Mat z) {
  return guard(pc, [&] {
    PetscInt columns = 0;
    call(MatGetSize(r, nullptr, &columns));
    for (PetscInt k = 0; k < columns; ++k) {
      Vec input = nullptr, output = nullptr;
      call(MatDenseGetColumnVecRead(r, k, &input));
      call(MatDenseGetColumnVecWrite(z, k, &output));
      const Outcome outcome = attempt([&] { apply_to(pc, input, output, false); });
      call(MatDenseRestoreColumnVecWrite(z, k, &output));
      call(MatDenseRestoreColumnVecRead(r, k, &input));
      if (outcome.status != CAIRN_SUCCESS) throw Failure(outcome.status, outcome.message.data());
    }
  });
}

PetscErrorCode view(PC pc, PetscViewer viewer) {
  return guard(pc, [&] {
    PetscBool is_text = PETSC_FALSE;
    call(PetscObjectTypeCompare(object(viewer), PETSCVIEWERASCII, &is_text));
    if (is_text && state_of(pc).preconditioner) report(*state_of(pc).preconditioner, viewer);
  });
}

PetscErrorCode reset(PC pc) {
  State& state = state_of(pc);
  state.preconditioner.reset();
  state.coordinates.clear();
  state.gradient = state.curl = nullptr;
  return {};
}

PetscErrorCode destroy(PC pc) {
  delete &state_of(pc);
  pc->data = nullptr;
  return guard(pc, [&] {
    for (const char* name : {"PCSetCoordinates_C", "PCHYPRESetDiscreteGradient_C", "PCHYPRESetDiscreteCurl_C"}) {
      call(PetscObjectComposeFunction(object(pc), name, nullptr));
    }
  });
}

}  // namespace

PetscErrorCode create_pc(PC pc) {
  return guard(pc, [&] {
    pc->data = new State;
    take_settings_of_run(state_of(pc).wanted);
    pc->ops->setfromoptions = set_from_options;
    pc->ops->setup = set_up;
    pc->ops->apply = apply<false>;
    pc->ops->applytranspose = apply<true>;
    pc->ops->matapply = apply_to_columns;
    pc->ops->view = view;
    pc->ops->reset = reset;
    pc->ops->destroy = destroy;
    call(PetscObjectComposeFunction(object(pc), "PCSetCoordinates_C", set_coordinates));
    const auto set_gradient = set_mesh_matrix<&State::gradient>, set_curl = set_mesh_matrix<&State::curl>;
    call(PetscObjectComposeFunction(object(pc), "PCHYPRESetDiscreteGradient_C", set_gradient));
    call(PetscObjectComposeFunction(object(pc), "PCHYPRESetDiscreteCurl_C", set_curl));
  });
}

bool is_cairn(PC pc) { return pc->ops->setup == set_up; }

Preconditioner& solver_for(PC pc, Mat a) {
  State& state = state_of(pc);
  Preconditioner& solver = preconditioner_of(pc);
  if (on_all(solver.ranks(), state.held == version_of(a))) return solver;
  AijMatrix matrix(a);
  Rows rows;
  together(solver.ranks(), [&] { rows = matrix.rows(state.shares_device); });
  state.has_other_operator = solver.set_operator(rows) || state.has_other_operator;
  state.held = version_of(a);
  return solver;
}

bool takes_device_vectors(PC pc) { return state_of(pc).shares_device; }
bool was_set_up_for_its_operator(PC pc) { return !state_of(pc).has_other_operator; }

}  // namespace cairn::plugin
