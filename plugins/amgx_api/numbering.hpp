// The ways in which a caller numbers other ranks' rows.
#pragma once

#include <functional>

#include "plugins/amgx_api/ranks.hpp"

namespace cairn::amgx {

// Turns the caller's columns into Cairn's, which count the rows in rank order. It is empty where they already do.
using Renumbering = std::function<void(Numbers& columns)>;

struct Neighbour {
  int rank;
  std::vector<int> sent;      // own rows
  std::vector<int> received;  // the local columns that stand for the rows which it sends
};
using Halo = std::vector<Neighbour>;

// Collective. For local columns, of which those from `rows` on are in the halo.
Renumbering from_halo(const Ranks& ranks, int rows, const Halo& halo);

// For global columns, where `owners` has each row's rank.
Renumbering from_owners(const Numbers& row_offsets, const int* owners);

}  // namespace cairn::amgx
