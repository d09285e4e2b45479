// The global numbers of a matrix's ghosts, ascending, with what the host has learnt of them without a wait of its own.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "device/readout.hpp"

namespace cairn {

struct ColumnMap : Array<GlobalIndex> {
  ColumnMap() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it is that array, and nothing more is known
  ColumnMap(Array<GlobalIndex> ghosts) : Array(std::move(ghosts)) {}
  ColumnMap(Context& context, const std::vector<GlobalIndex>& ghosts)
      : Array(upload(context, ghosts)), sent_ahead(ghosts) {}

  std::vector<GlobalIndex> on_host(Context& context) const {
    return sent_ahead.empty() ? download(context, *this) : sent_ahead.get(context);
  }

  Readout<GlobalIndex> sent_ahead;    // empty, or all of it
  std::optional<Index> ghosts_below;  // how many lie before the owned columns
};

}  // namespace cairn
