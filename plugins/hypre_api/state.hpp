// What hypre's interface keeps for the whole process.
#pragma once

#include <memory>

#include "plugins/hypre_api/rank_group.hpp"
#include "plugins/hypre_api/settings.hpp"

namespace cairn::hypre_api {

// Collective.
std::shared_ptr<const RankGroup> group_of(MPI_Comm communicator);

// Undefined until the program sets it.
HYPRE_MemoryLocation default_location();
HYPRE_MemoryLocation checked_location(HYPRE_MemoryLocation location, int position);

// Where new arrays lie under the present policy.
const MemorySpace& memory_at(HYPRE_MemoryLocation location);

// Those that hold for every BoomerAMG.
const Settings& global_settings();

}  // namespace cairn::hypre_api
