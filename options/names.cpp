#include "options/names.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "options/methods.hpp"
#include "utilities/error.hpp"

namespace cairn {
namespace {

constexpr int most_parts_in_a_name = 8;

// The fewest insertions, deletions and substitutions that turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> distances(to.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = distances[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(distances[j], std::min({substituted, distances[j] + 1, distances[j - 1] + 1}));
    }
  }
  return distances.back();
}

void require_part(std::string_view part, std::string_view dotted) {
  static const std::vector<std::string> parts = [] {
    std::vector<std::string> all(part_names.begin(), part_names.end());
    for (int field = 0; field < most_fields; ++field) all.push_back(field_name(field));
    return all;
  }();
  if (std::find(parts.begin(), parts.end(), part) != parts.end()) return;
  throw Error(Status::invalid_input, "unknown part '", part, "' in '", dotted, "'; the nearest name is '",
              nearest_name(part, parts), "'");
}

}  // namespace

// A name that holds the text, as strength_threshold holds "threshold", is nearer than any that does not.
std::string nearest_name(std::string_view text, const std::vector<std::string>& names) {
  const auto remoteness = [&](const std::string& name) {
    return std::pair(name.find(text) == std::string::npos, edit_distance(text, name));
  };
  const auto nearer = [&](const std::string& a, const std::string& b) { return remoteness(a) < remoteness(b); };
  return *std::min_element(names.begin(), names.end(), nearer);
}

std::string field_name(int field) { return "field" + std::to_string(field); }

std::string_view own_name(std::string_view dotted) {
  if (std::count(dotted.begin(), dotted.end(), '.') > most_parts_in_a_name) {
    throw Error(Status::invalid_input, "the name '", dotted, "' has more than ", most_parts_in_a_name, " parts");
  }
  std::string_view rest = dotted;
  for (std::size_t dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
    require_part(rest.substr(0, dot), dotted);
    rest.remove_prefix(dot + 1);
  }
  return rest;
}

std::string_view first_part(std::string_view dotted) {
  const std::size_t dot = dotted.find('.');
  return dotted.substr(0, dot == std::string_view::npos ? 0 : dot);
}

}  // namespace cairn
