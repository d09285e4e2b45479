// Where a mode's objects live.
#pragma once

#include <memory>

#include "plugins/amgx_api/memory.hpp"
#include "plugins/amgx_api/ranks.hpp"
#include "plugins/amgx_api/settings.hpp"

namespace cairn::amgx {

// Ranks, with a context of theirs.
struct Group {
  std::shared_ptr<const Ranks> ranks;
  std::shared_ptr<cairn_context> context;
};

// Under MPI, a matrix may still belong to one rank alone, which shows only at its upload.
struct Backend {
  Group alone, all;
};

struct Mode : Backend {
  Mode(AMGX_resources_handle resources, AMGX_Mode mode);

  // Throws unless objects of the two can meet in one call.
  void require_same(const Mode& other) const;
  // Whether Cairn can take an array from there without a copy on the host.
  bool reaches(cairn_memory memory) const { return memory == CAIRN_MEMORY_HOST || on_device; }

  bool on_device;
  Precision vectors, matrices;
  Settings settings;  // of the resources
};

}  // namespace cairn::amgx

struct AMGX_resources_handle_struct {
  cairn::amgx::Settings settings;
  cairn::amgx::Backend host, device;
};
