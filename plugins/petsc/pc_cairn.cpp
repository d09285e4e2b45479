// The type "cairn" of PETSc's preconditioners.
#include <petsc/private/pcimpl.h>

#include <map>
#include <tuple>

#include "plugins/petsc/operators.hpp"
#include "plugins/petsc/report.hpp"

using namespace cairn::plugin;

namespace {

// All that a preconditioner is made from, but for the matrix's entries.
struct Settings {
  std::string backend = "auto";
  std::map<std::string, std::string> options{{"precision", default_precision}, {"refresh", "galerkin"}};
  PetscInt block_size = 1;
  PetscObjectId matrix = 0, near_null_space = 0;
  int coordinate_sets = 0;  // a count, which changes on all ranks alike

  auto fields() const { return std::tie(backend, options, block_size, matrix, near_null_space, coordinate_sets); }
};

struct State {
  Settings wanted, in_use;
  PetscInt dimensions = 0;
  std::vector<double> coordinates;
  std::unique_ptr<Preconditioner> preconditioner;
};

State& state_of(PC pc) { return *static_cast<State*>(pc->data); }

template <class Handle>
PetscObjectId id_of(Handle handle) {
  PetscObjectId id = 0;
  if (handle != nullptr) call(PetscObjectGetId(object(handle), &id));
  return id;
}

template <class Work>
PetscErrorCode guard(PC pc, const Work& work) noexcept {
  const Outcome outcome = attempt(work);
  if (outcome.status == CAIRN_SUCCESS) return 0;
  const PetscErrorCode code = outcome.status == CAIRN_INVALID_INPUT   ? PETSC_ERR_ARG_WRONG
                              : outcome.status == CAIRN_OUT_OF_MEMORY ? PETSC_ERR_MEM
                                                                      : PETSC_ERR_LIB;
  SETERRQ(PetscObjectComm(object(pc)), code, "Cairn: %s", outcome.message.data());
}

// PETSc's macros look for the name PetscOptionsObject, whose type differs among its releases.
template <class Items>
PetscErrorCode set_from_options(PC pc, Items PetscOptionsObject) {
  const auto read = [&](const std::string& name, const std::string& help, std::string& value) {
    std::array<char, 256> text{};
    PetscBool given = PETSC_FALSE;
    call(PetscOptionsString(("-pc_cairn_" + name).c_str(), help.c_str(), "PCCAIRN", value.c_str(), text.data(),
                            text.size(), &given));
    if (given) value = text.data();
    return given;
  };
  return guard(pc, [&] {
    Settings& settings = state_of(pc).wanted;
    read("backend", "Where Cairn works: auto, host, cuda or hip; cuda:1 also picks the device.", settings.backend);
    for (int index = 0; index < cairn_option_count(); ++index) {
      const std::string name = describe_option(index, "name");
      const std::string help = is_krylov_option(name) ? "An error here, where the KSP iterates."
                                                      : std::string(describe_option(index, "help")) +
                                                            " Values: " + describe_option(index, "range") + ".";
      const auto former = settings.options.find(name);
      std::string value = former != settings.options.end() ? former->second : describe_option(index, "default");
      if (read(name, help, value)) settings.options[name] = value;
    }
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
  const State& state = state_of(pc);
  PetscInt local_rows = 0;
  call(MatGetLocalSize(pc->pmat, &local_rows, nullptr));
  auto made = std::make_unique<Preconditioner>(state.wanted.backend.c_str(), PetscObjectComm(object(pc)));
  auto options = state.wanted.options;
  options.emplace("unknowns_per_node", std::to_string(state.wanted.block_size));
  for (const auto& [name, value] : options) made->set_option(name.c_str(), value.c_str());
  made->set_coordinates(static_cast<int>(state.dimensions),
                        node_coordinates(state, local_rows, std::stoi(made->option("unknowns_per_node"))));
  made->set_near_null_space(read_vectors(near_null_space, local_rows));
  return made;
}

PetscErrorCode set_up(PC pc) {
  return guard(pc, [&] {
    State& state = state_of(pc);
    MatNullSpace near_null_space = nullptr;
    call(MatGetBlockSize(pc->pmat, &state.wanted.block_size));
    call(MatGetNearNullSpace(pc->pmat, &near_null_space));
    state.wanted.matrix = id_of(pc->pmat);
    state.wanted.near_null_space = id_of(near_null_space);
    // One that fails is dropped, so that a program which goes on does not get the former matrix's.
    std::unique_ptr<Preconditioner> preconditioner = std::move(state.preconditioner);
    if (!preconditioner || state.wanted.fields() != state.in_use.fields()) {
      preconditioner = make_preconditioner(pc, near_null_space);
      state.in_use = state.wanted;
    }
    preconditioner->setup([&] { return read_rows(pc->pmat); });
    state.preconditioner = std::move(preconditioner);
  });
}

PetscErrorCode apply(PC pc, Vec r, Vec z) {
  return guard(pc, [&] {
    Preconditioner* preconditioner = state_of(pc).preconditioner.get();
    if (preconditioner == nullptr) refuse("the latest setup failed");
    const PetscScalar* input = nullptr;
    PetscScalar* output = nullptr;
    call(VecGetArrayRead(r, &input));
    call(VecGetArrayWrite(z, &output));
    const Outcome outcome = attempt([&] { preconditioner->apply(input, output); });
    call(VecRestoreArrayWrite(z, &output));
    call(VecRestoreArrayRead(r, &input));
    // PETSc has checked the sizes, so r is not finite. Passed on, that ends the KSP in a way that a time stepper
    // survives.
    if (outcome.status == CAIRN_INVALID_INPUT) return call(VecCopy(r, z));
    if (outcome.status != CAIRN_SUCCESS) throw Failure(outcome.status, outcome.message.data());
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
  return 0;
}

PetscErrorCode destroy(PC pc) {
  delete &state_of(pc);
  pc->data = nullptr;
  return PetscObjectComposeFunction(object(pc), "PCSetCoordinates_C", nullptr);
}

PetscErrorCode create(PC pc) {
  return guard(pc, [&] {
    pc->data = new State;
    pc->ops->setfromoptions = set_from_options;
    pc->ops->setup = set_up;
    pc->ops->apply = apply;
    pc->ops->view = view;
    pc->ops->reset = reset;
    pc->ops->destroy = destroy;
    call(PetscObjectComposeFunction(object(pc), "PCSetCoordinates_C", set_coordinates));
  });
}

}  // namespace

// PETSc makes this name from the library's.
extern "C" CAIRN_API PetscErrorCode PetscDLLibraryRegister_cairn_petsc() { return PCRegister("cairn", create); }
