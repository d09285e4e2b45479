#include "plugins/amgx_api/host_system.hpp"

#include <algorithm>
#include <numeric>

#include "formats/amgx.hpp"

namespace cairn::amgx {
namespace {

std::vector<int> owners_of(int rows, int ranks, const Partition& partition) {
  const int parts = std::max(partition.parts, 1);
  std::vector<int> owners;
  if (partition.owners != nullptr) {
    if (partition.owner_count != rows)
      refuse("the partition vector has ", partition.owner_count, " entries for ", rows, " rows");
    owners.assign(partition.owners, partition.owners + rows);
  } else if (partition.sizes != nullptr) {
    const int* const end = partition.sizes + parts;
    if (*std::min_element(partition.sizes, end) < 0 || std::accumulate(partition.sizes, end, Count{0}) != rows) {
      refuse("the sizes of the parts do not add up to the ", rows, " rows");
    }
    for (int part = 0; part < parts; ++part) owners.insert(owners.end(), partition.sizes[part], part);
  } else {
    for (Count row = 0; row < rows; ++row) owners.push_back(static_cast<int>(row * ranks / rows));
    return owners;
  }
  Count used = std::max(parts, ranks);
  for (const int part : owners) used = std::max(used, Count{part} + 1);
  for (int& owner : owners) {
    if (owner < 0) refuse("the partition vector has the part ", owner);
    owner = static_cast<int>(Count{owner} * ranks / used);
  }
  return owners;
}

// A block that the file lists in part is filled with zeros.
HostRows gather_blocks(const formats::Sparse& a, std::vector<std::size_t> entries, int side, int rows,
                       const std::vector<int>& local) {
  const auto place = [&](std::size_t k) {
    return std::pair(local[a.row_indices[k] / side], a.column_indices[k] / side);
  };
  std::stable_sort(entries.begin(), entries.end(), [&](std::size_t p, std::size_t q) { return place(p) < place(q); });
  HostRows blocks;
  blocks.block_size = side;
  blocks.offsets.resize(rows + 1);
  for (std::size_t n = 0; n < entries.size(); ++n) {
    const std::size_t k = entries[n];
    if (n == 0 || place(entries[n - 1]) != place(k)) {
      ++blocks.offsets[place(k).first + 1];
      blocks.columns.push_back(place(k).second);
      blocks.values.resize(blocks.columns.size() * side * side);
    }
    blocks.values[((blocks.columns.size() - 1) * side + a.row_indices[k] % side) * side + a.column_indices[k] % side] +=
        a.values[k];
  }
  std::partial_sum(blocks.offsets.begin(), blocks.offsets.end(), blocks.offsets.begin());
  return blocks;
}

}  // namespace

HostSystem::HostSystem(const Ranks& ranks, const char* path, const Partition& partition, bool rhs_from_row_sums)
    : rank_(ranks.rank()) {
  const formats::System file = formats::read_amgx_system(&required(path, "path"));
  const int side = file.block_size;
  owners = owners_of(checked_index(file.a.rows, "rows") / side, ranks.size(), partition);
  std::vector<int> counts(ranks.size());
  for (const int owner : owners) local_.push_back(counts[owner]++);

  std::vector<std::size_t> own_entries;
  std::vector<double> default_b(file.a.rows, rhs_from_row_sums ? 0 : 1);
  for (std::size_t k = 0; k < file.a.values.size(); ++k) {
    const Count row = file.a.row_indices[k] / side, column = file.a.column_indices[k] / side;
    if (rhs_from_row_sums) default_b[file.a.row_indices[k]] += file.a.values[k];
    if (owners[row] == rank_) {
      own_entries.push_back(k);
    } else if (owners[column] == rank_) {
      wanted_[owners[row]].insert(local_[column]);
    }
  }
  rows = gather_blocks(file.a, std::move(own_entries), side, counts[rank_], local_);
  for (Count row = 0; row < file.a.rows; ++row) {
    if (owners[row / side] != rank_) continue;
    b.push_back(file.b.empty() ? default_b[row] : file.b.values[row]);
    x.push_back(file.first_guess.empty() ? 0 : file.first_guess.values[row]);
  }
}

Halo HostSystem::localize() {
  std::map<int, std::map<Count, int>> ghosts;  // by owner
  for (const auto& entry : wanted_) ghosts[entry.first];
  for (const Count column : rows.columns) {
    if (owners[column] != rank_) ghosts[owners[column]][column];
  }
  Halo halo;
  int next = rows.rows();
  for (auto& [owner, places] : ghosts) {
    halo.push_back({owner, {wanted_[owner].begin(), wanted_[owner].end()}, {}});
    for (auto& ghost : places) halo.back().received.push_back(ghost.second = next++);
  }
  for (Count& column : rows.columns) column = owners[column] == rank_ ? local_[column] : ghosts[owners[column]][column];
  return halo;
}

}  // namespace cairn::amgx
