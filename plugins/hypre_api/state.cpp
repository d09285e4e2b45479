#include "plugins/hypre_api/state.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

namespace cairn::hypre_api {
namespace {

struct State {
  enum class Stage { fresh, initialized, finalized } stage = Stage::fresh;
  HYPRE_MemoryLocation location = HYPRE_MEMORY_UNDEFINED;
  HYPRE_ExecutionPolicy policy = HYPRE_EXEC_UNDEFINED;
  Settings settings;
  // By the back end that was asked for. They last until HYPRE_Finalize, so all ranks agree on which exist.
  std::map<std::string, std::vector<std::shared_ptr<const RankGroup>>> groups;
};

// Never destroyed: at exit, the GPU's runtime may be gone already.
State& state() {
  static auto* const instance = new State;
  return *instance;
}

std::shared_ptr<const RankGroup> find_or_form(MPI_Comm communicator, const char* backend) {
  auto& groups = state().groups[backend];
  for (const auto& group : groups) {
    if (group->spans(communicator)) return group;
  }
  // Kernels read the program's device arrays, so they must run where those are.
  const bool follows = state().location == HYPRE_MEMORY_DEVICE;
  return groups.emplace_back(
      std::make_shared<RankGroup>(communicator, follows ? memory_at(HYPRE_MEMORY_DEVICE).backend : backend));
}

}  // namespace

std::shared_ptr<const RankGroup> group_of(MPI_Comm communicator) {
  auto group = find_or_form(communicator, state().policy == HYPRE_EXEC_HOST ? "host" : "auto");
  if (state().policy == HYPRE_EXEC_DEVICE && !group->on_gpu()) {
    group->warn("HYPRE_EXEC_DEVICE asks for a GPU, and Cairn finds none; it uses the host");
  }
  return group;
}

HYPRE_MemoryLocation default_location() { return state().location; }

HYPRE_MemoryLocation checked_location(HYPRE_MemoryLocation location, int position) {
  if (location == HYPRE_MEMORY_HOST || location == HYPRE_MEMORY_DEVICE) return location;
  throw BadArgument(position, "must be HYPRE_MEMORY_HOST or HYPRE_MEMORY_DEVICE");
}

const MemorySpace& memory_at(HYPRE_MemoryLocation location) {
  return location == HYPRE_MEMORY_DEVICE && state().policy != HYPRE_EXEC_HOST ? device_memory() : host_memory();
}

const Settings& global_settings() { return state().settings; }

}  // namespace cairn::hypre_api

using namespace cairn::hypre_api;

HYPRE_Int HYPRE_Initialize() {
  return guard(__func__, [] { state().stage = State::Stage::initialized; });
}

HYPRE_Int HYPRE_Init() { return HYPRE_Initialize(); }

HYPRE_Int HYPRE_DeviceInitialize() { return HYPRE_Initialize(); }

HYPRE_Int HYPRE_Finalize() {
  return guard(__func__, [] {
    state() = State();
    state().stage = State::Stage::finalized;
  });
}

HYPRE_Int HYPRE_Initialized() { return state().stage == State::Stage::initialized; }

HYPRE_Int HYPRE_Finalized() { return state().stage == State::Stage::finalized; }

HYPRE_Int HYPRE_SetMemoryLocation(HYPRE_MemoryLocation location) {
  return guard(__func__, [&] { state().location = checked_location(location, 1); });
}

HYPRE_Int HYPRE_GetMemoryLocation(HYPRE_MemoryLocation* location) {
  return guard(__func__, [&] { argument(location, 1) = std::max(state().location, HYPRE_MEMORY_HOST); });
}

HYPRE_Int HYPRE_SetExecutionPolicy(HYPRE_ExecutionPolicy policy) {
  return guard(__func__, [&] {
    if (policy != HYPRE_EXEC_UNDEFINED && policy != HYPRE_EXEC_HOST && policy != HYPRE_EXEC_DEVICE) {
      throw BadArgument(1, "is no execution policy");
    }
    state().policy = policy;
  });
}

HYPRE_Int HYPRE_GetExecutionPolicy(HYPRE_ExecutionPolicy* policy) {
  return guard(__func__, [&] { argument(policy, 1) = state().policy; });
}

HYPRE_Int HYPRE_PrintDeviceInfo() {
  return guard(__func__, [] {
    const std::string name = memory_at(HYPRE_MEMORY_DEVICE).name();
    if (!name.empty()) std::printf("cairn: running on %s\n", name.c_str());
  });
}

#define GLOBAL_CHOICE(Name)                                                \
  HYPRE_Int HYPRE_Set##Name(HYPRE_Int on) {                                \
    return guard(__func__, [&] { state().settings.set(#Name, on != 0); }); \
  }

GLOBAL_CHOICE(SpGemmUseVendor)
GLOBAL_CHOICE(SpMVUseVendor)
GLOBAL_CHOICE(SpTransUseVendor)
GLOBAL_CHOICE(UseGpuRand)
