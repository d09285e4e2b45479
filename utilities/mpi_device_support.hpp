// Whether MPI takes buffers in a GPU's memory. A wrong yes ends in a crash and a wrong no costs a copy, so doubt means
// no.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace cairn {

// `backend` is "cuda" or "hip".
bool mpi_takes_device_buffers(std::string_view backend);

// What can be learnt of a running Open MPI beside its own claim, which in release 4 only says how it was built.
struct OpenMpiFacts {
  std::function<std::optional<bool>(const char* name)> setting;
  std::function<bool(std::string_view part_of_name)> has_loaded;
};
OpenMpiFacts facts_of_this_process();
bool bear_out_the_claim(const OpenMpiFacts& facts, std::string_view backend);

}  // namespace cairn
