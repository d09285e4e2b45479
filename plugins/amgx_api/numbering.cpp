#include "plugins/amgx_api/numbering.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace cairn::amgx {

Renumbering from_halo(const Ranks& ranks, int rows, const Halo& halo) {
  const std::int64_t first = ranks.row_offsets(rows)[ranks.rank()];
  std::vector<Numbers> lists(ranks.size());
  ranks.together([&] {
    for (const Neighbour& neighbour : halo) {
      for (const int row : neighbour.sent) {
        if (row < 0 || row >= rows) refuse("the send map for rank ", neighbour.rank, " has row ", row, " of ", rows);
        lists[neighbour.rank].push_back(first + row);
      }
    }
  });
  lists = ranks.exchange(lists);
  std::unordered_map<std::int64_t, std::int64_t> ghosts;
  ranks.together([&] {
    for (const Neighbour& neighbour : halo) {
      const Numbers& theirs = lists[neighbour.rank];
      if (theirs.size() != neighbour.received.size()) {
        refuse("rank ", neighbour.rank, " sends ", theirs.size(), " rows, but the receive map has ",
               neighbour.received.size());
      }
      for (std::size_t k = 0; k < theirs.size(); ++k) ghosts[neighbour.received[k]] = theirs[k];
    }
  });
  return [first, rows, ghosts = std::move(ghosts)](Numbers& columns) {
    for (std::int64_t& column : columns) {
      const bool own = column >= 0 && column < rows;
      if (!own && ghosts.count(column) == 0)
        refuse("column ", column, " is neither a row of this rank nor in a receive map");
      column = own ? first + column : ghosts.at(column);
    }
  };
}

Renumbering from_owners(const Numbers& row_offsets, const int* owners) {
  const std::int64_t rows = row_offsets.back();
  const auto ranks = static_cast<int>(row_offsets.size()) - 1;
  Numbers next = row_offsets, places(rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    const int owner = owners[row];
    if (owner < 0 || owner >= ranks || next[owner] == row_offsets[owner + 1]) {
      refuse("the partition vector gives row ", row, " to rank ", owner,
             ", which does not exist or uploads fewer rows");
    }
    places[row] = next[owner]++;
  }
  if (std::is_sorted(owners, owners + rows)) return {};
  return [rows, places = std::move(places)](Numbers& columns) {
    for (std::int64_t& column : columns) {
      if (column < 0 || column >= rows) refuse("column ", column, " is out of range: there are ", rows);
      column = places[column];
    }
  };
}

}  // namespace cairn::amgx
