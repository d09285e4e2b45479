#include "plugins/run/settings.hpp"

#include <sstream>
#include <stdexcept>

#include "api/owned.hpp"

namespace cairn::takeover {
namespace {

void require_one_of(const std::string& name, const std::string& value, const std::vector<std::string>& choices) {
  std::string list;
  for (const std::string& choice : choices) {
    if (value == choice) return;
    list += (list.empty() ? "'" : " or '") + choice + "'";
  }
  throw std::invalid_argument("the setting " + name + " must be " + list + ", not '" + value + "'");
}

void require_options(const Settings& settings) {
  cairn_context* context = nullptr;
  if (cairn_context_create("host", &context) != CAIRN_SUCCESS) throw std::invalid_argument(cairn_last_error());
  const Owned<cairn_context> owner(context);
  for (const auto& [name, value] : settings.options) {
    if (name == "tolerance" || name == "max_iterations") {
      throw std::invalid_argument("the option '" + name + "' cannot be set here: the program's own holds");
    }
    if (cairn_context_set_option(context, name.c_str(), value.c_str()) != CAIRN_SUCCESS) {
      throw std::invalid_argument(cairn_last_error());
    }
  }
}

}  // namespace

Settings read_settings(const std::string& text) {
  Settings settings;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) throw std::invalid_argument("expected NAME=VALUE, not '" + word + "'");
    const std::string name = word.substr(0, sign), value = word.substr(sign + 1);
    if (name == "backend") {
      require_one_of(name, value.substr(0, value.find(':')), {"auto", "host", "cuda", "hip"});
      settings.backend = value;
    } else if (name == "hypre_settings") {
      require_one_of(name, value, {"ignore", "follow"});
      settings.follows_hypre = value == "follow";
    } else if (name == "petsc_types") {
      require_one_of(name, value, {"hypre", "gamg", "hypre,gamg", "gamg,hypre"});
      settings.petsc_types = value;
    } else {
      settings.options.emplace_back(name, value);
    }
  }
  if (!settings.options.empty()) require_options(settings);
  return settings;
}

}  // namespace cairn::takeover
