#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/file_input.hpp"
#include "io/ij_reader.hpp"
#include "options/options.hpp"
#include "tests/fuzz/support.hpp"

namespace cairn::fuzz {
namespace {

const Communicator alone;

template <class Visit>
void for_each_part(std::string_view text, char separator, const Visit& visit) {
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    visit(text.substr(start, end - start));
  }
}

// The entries or the error, as text. The order of entries is left out, since it depends on the pieces.
std::string matrix_outcome(const std::string& path, Count piece_bytes) try {
  const FileEntries own = read_matrix_file(alone, path, 0, piece_bytes);
  std::multimap<std::pair<GlobalIndex, GlobalIndex>, double> sorted;
  for (std::size_t k = 0; k < own.values.size(); ++k) {
    require(IndexRange{0, own.local_rows}.holds(own.rows[k]) && IndexRange{0, own.local_columns}.holds(own.columns[k]));
    require(std::isfinite(own.values[k]));
    sorted.emplace(std::pair{own.rows[k], own.columns[k]}, own.values[k]);
  }
  std::string text;
  for (const auto& [place, value] : sorted) text += concatenate(place.first, ' ', place.second, ' ', value, '\n');
  return text;
} catch (const Error& error) {
  return error.what();
}

void read_as_matrix_and_vectors(const std::string& path) {
  require(matrix_outcome(path, file_piece_bytes) == matrix_outcome(path, 16));
  try {
    for (const std::vector<double>& column : read_vector_file(alone, path, 3, 4)) require(column.size() == 3);
  } catch (const Error& error) {
    require(error.status() == Status::file_error || error.status() == Status::invalid_input);
  }
}

}  // namespace

void matrix_market(std::string_view input) {
  const ScratchFile file(scratch_path(), input);
  read_as_matrix_and_vectors(scratch_path());
}

void ij(std::string_view input) {
  constexpr int most_parts = 4;
  std::map<int, ScratchFile> files;
  for_each_part(input, '|', [&](std::string_view text) {
    const auto part = static_cast<int>(files.size());
    if (part < most_parts) files.try_emplace(part, ij_part_path(scratch_path(), part), text);
  });
  read_as_matrix_and_vectors(scratch_path());
}

void options(std::string_view input) {
  Options chosen;
  for_each_part(input, '\n', [&](std::string_view line) {
    const std::string_view name = line.substr(0, line.find('='));
    try {
      chosen.set(name, line.substr(std::min(name.size() + 1, line.size())));
    } catch (const Error& error) {
      return require(error.status() == Status::invalid_input);
    }
    Options again;
    again.set(name, chosen.get(name));
    require(again.get(name) == chosen.get(name));
  });
}

}  // namespace cairn::fuzz
