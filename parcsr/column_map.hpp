// The global numbers of a matrix's ghosts, ascending, with what the host has learnt of them without a wait of its own.
#pragma once

#include <optional>
#include <utility>

#include "device/readout.hpp"

namespace cairn {

struct ColumnMap : Array<GlobalIndex> {
  ColumnMap() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it is that array, and nothing more is known
  ColumnMap(Array<GlobalIndex> ghosts) : Array(std::move(ghosts)) {}

  Readout<GlobalIndex> sent_ahead;    // empty, or all of it
  std::optional<Index> ghosts_below;  // the owned columns
};

}  // namespace cairn
