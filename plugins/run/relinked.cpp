// The linkage of a front that is linked into the program, with the engine and a static hypre.
#include <HYPRE_utilities.h>

#include "plugins/run/linkage.hpp"

namespace cairn::takeover {

Engine* load_engine(const Front& front, std::string& obstacle) {
  Code major = 0, minor = 0, patch = 0, release = 0;  // with room for integers of either width
  const auto place = [](Code& number) { return reinterpret_cast<HYPRE_Int*>(&number); };
  HYPRE_VersionNumber(place(major), place(minor), place(patch), place(release));
  if (release == HYPRE_RELEASE_NUMBER) return cairn_takeover_open(front, obstacle);
  obstacle = "the program has hypre " + std::to_string(major) + "." + std::to_string(minor) + "." +
             std::to_string(patch) + ", but Cairn was built for hypre " HYPRE_RELEASE_VERSION;
  return nullptr;
}

}  // namespace cairn::takeover
