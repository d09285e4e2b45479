#include "options/options.hpp"

#include <algorithm>
#include <utility>

#include "options/names.hpp"
#include "options/table.hpp"
#include "utilities/error.hpp"

namespace cairn {
namespace {

using namespace option_table;

const Table& table() {
  static const Table options = [] {
    Table all;
    for (const Table& group : {krylov_options(), setup_options(), cycle_options(), composite_options(),
                               solver_options(), context_options()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return options;
}

bool holds_for_whole_solver(std::string_view name) {
  constexpr std::array names = {"tolerance", "restart", "fallback", "refresh", "timers"};
  return is_context_option(name) || std::find(names.begin(), names.end(), name) != names.end();
}

const Option& find_option(std::string_view dotted) {
  const std::string_view name = own_name(dotted);
  if (name != dotted && holds_for_whole_solver(name)) {
    throw Error(Status::invalid_input, "a part has no option '", name, "', which holds for the whole solver");
  }
  std::vector<std::string> names;
  for (const Option& option : table()) {
    if (option.description.name == name) return option;
  }
  for (const Option& option : table()) names.push_back(option.description.name);
  throw Error(Status::invalid_input, "unknown option '", dotted, "'; the nearest name is '",
              dotted.substr(0, dotted.size() - name.size()), nearest_name(name, names), "'");
}

}  // namespace

void Options::set(std::string_view name, std::string_view value) {
  const Option& option = find_option(name);
  Options of_a_part;
  const bool is_nested = !first_part(name).empty();
  if (!option.parse(is_nested ? of_a_part : *this, value)) {
    throw Error(Status::invalid_input, "the ", option.description.type, " option '", name, "' must be ",
                option.description.range, ", not '", value, "'");
  }
  if (is_nested) nested[std::string(name)] = option.print(of_a_part);
}

std::string Options::get(std::string_view name) const {
  const Option& option = find_option(name);
  const std::string_view part = first_part(name);
  return part.empty() ? option.print(*this) : of_part(part).get(name.substr(part.size() + 1));
}

Options Options::of_part(std::string_view part, const OptionValues& defaults) const {
  Options own;
  static_cast<SetupOptions&>(own) = *this;
  static_cast<CycleOptions&>(own) = *this;
  own.provider = provider;
  own.unknowns_per_node = 1;
  own.max_iterations = 1;
  for (const auto& [name, value] : defaults) own.set(name, value);
  for (const auto& [name, value] : nested) {
    if (first_part(name) == part) own.set(name.substr(part.size() + 1), value);
  }
  return own;
}

// What is both the default and inherited would only lengthen the list.
void Options::set_part(const std::string& part, const Options& options) {
  const Options inherited = of_part(part);
  for (const Option& option : table()) {
    const std::string value = option.print(options);
    if (value == option.description.default_value && value == option.print(inherited)) continue;
    nested[part + '.' + option.description.name] = value;
  }
  for (const auto& [name, value] : options.nested) nested[concatenate(part, '.', name)] = value;
}

void fill_in(Options& options, const Options& chosen) {
  for (const Option& option : table()) {
    if (option.print(options) == "auto") option.parse(options, option.print(chosen));
  }
}

Options with_settings(Options options, const OptionValues& settings) {
  for (const auto& [name, value] : settings) {
    if (options.get(name) == "auto") options.set(name, value);
  }
  return options;
}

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
