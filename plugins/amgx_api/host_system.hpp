// One rank's part of a system from a file. Each rank reads the whole file.
#pragma once

#include <map>
#include <set>

#include "plugins/amgx_api/matrix.hpp"

namespace cairn::amgx {

// How the caller wants the rows dealt. Several consecutive parts may go to each rank.
struct Partition {
  int parts = 0;
  const int* sizes = nullptr;
  int owner_count = 0;
  const int* owners = nullptr;
};

struct HostSystem {
  HostSystem(const Ranks& ranks, const char* path, const Partition& partition, bool rhs_from_row_sums);

  // Makes the columns local: the own rows first, and then each neighbour's.
  Halo localize();

  HostRows rows;  // with the file's columns
  std::vector<double> b, x;
  std::vector<int> owners;  // of all rows

 private:
  int rank_;
  std::map<int, std::set<int>> wanted_;  // for each other rank, the own rows that its columns name
  std::vector<int> local_;               // each row's place on its owner
};

}  // namespace cairn::amgx
