// Counts the setups, for the one line that the first rank prints at exit.
#pragma once

#include <string>

namespace cairn::takeover {

// `reason` says why it was left to hypre, and is empty if it was taken over.
void note_setup(const std::string& reason);
void note_given_back(const std::string& reason);

}  // namespace cairn::takeover
