#include <sstream>

#include "plugins/petsc/types.hpp"

using namespace cairn::plugin;

namespace {

// A later registration of a name takes the place of PETSc's own.
void replace_types() {
  std::array<char, 256> text{};
  call(PetscOptionsGetString(nullptr, nullptr, "-cairn_replace", text.data(), text.size(), nullptr));
  std::istringstream names(text.data());
  for (std::string name; std::getline(names, name, ',');) {
    if (name != "hypre" && name != "gamg") refuse("-cairn_replace takes hypre, gamg or hypre,gamg, not '" + name + "'");
    call(PCRegister(name.c_str(), create_pc));
  }
}

}  // namespace

// PETSc makes this name from the library's.
extern "C" CAIRN_API PetscErrorCode PetscDLLibraryRegister_cairn_petsc() {
  const Outcome outcome = attempt([] {
    call(PCRegister("cairn", create_pc));
    call(KSPRegister("cairn", create_ksp));
    replace_types();
  });
  if (outcome.status == CAIRN_SUCCESS) return {};
  SETERRQ(PETSC_COMM_SELF, PETSC_ERR_ARG_WRONG, "Cairn: %s", outcome.message.data());
}
