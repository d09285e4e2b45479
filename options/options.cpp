#include "options/options.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "options/table.hpp"
#include "utilities/error.hpp"

namespace cairn {
namespace {

using namespace option_table;

const Table& table() {
  static const Table options = [] {
    Table all;
    for (const Table& group : {krylov_options(), setup_options(), cycle_options(), reservoir_options(),
                               solver_options(), context_options()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return options;
}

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

// A name that holds the text, as strength_threshold holds "threshold", is nearer than any that does not.
const std::string& nearest_name(std::string_view text) {
  const auto remoteness = [&](const Option& option) {
    const std::string& name = option.description.name;
    return std::pair(name.find(text) == std::string::npos, edit_distance(text, name));
  };
  const auto nearer = [&](const Option& a, const Option& b) { return remoteness(a) < remoteness(b); };
  return std::min_element(table().begin(), table().end(), nearer)->description.name;
}

const Option& find_option(std::string_view name) {
  for (const Option& option : table()) {
    if (option.description.name == name) return option;
  }
  throw Error(Status::invalid_input, "unknown option '", name, "'; the nearest name is '", nearest_name(name), "'");
}

}  // namespace

void Options::set(std::string_view name, std::string_view value) {
  const Option& option = find_option(name);
  if (!option.parse(*this, value)) {
    throw Error(Status::invalid_input, "the ", option.description.type, " option '", name, "' must be ",
                option.description.range, ", not '", value, "'");
  }
}

std::string Options::get(std::string_view name) const { return find_option(name).print(*this); }

const std::vector<OptionDescription>& describe_options() {
  static const std::vector<OptionDescription> descriptions = [] {
    std::vector<OptionDescription> list;
    list.reserve(table().size());
    for (const Option& option : table()) list.push_back(option.description);
    return list;
  }();
  return descriptions;
}

bool is_context_option(std::string_view name) {
  static const Table options = context_options();
  return std::any_of(options.begin(), options.end(),
                     [&](const Option& option) { return option.description.name == name; });
}

}  // namespace cairn
