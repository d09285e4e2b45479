#include "plugins/amgx_api/parameters.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/word_reader.hpp"
#include "plugins/amgx_api/errors.hpp"
#include "plugins/amgx_api/parameter_names.hpp"

namespace cairn::amgx {
namespace {

template <class... Parts>
[[noreturn]] void reject(const Parts&... cause) {
  throw Failure(AMGX_RC_BAD_CONFIGURATION, cause...);
}

std::string trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
}

}  // namespace

void Parameters::add(std::string_view text) {
  if (trimmed(text).rfind('{', 0) == 0) {
    try {
      return add_object(nlohmann::ordered_json::parse(text, nullptr, true, true), outermost, 0);
    } catch (const nlohmann::json::exception& error) {
      reject("the settings are not valid JSON: ", error.what());
    }
  }
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(",;\r\n#", start), text.size());
    add_assignment(text.substr(start, end - start));
    if (end < text.size() && text[end] == '#') end = std::min(text.find_first_of("\r\n", end), text.size());
  }
}

// An inner object is a solver with a scope of its own. Its "solver" is the value of the name that holds it.
template <class Json>
void Parameters::add_object(const Json& object, const std::string& scope, int depth) {
  constexpr int deepest = 32;
  if (depth > deepest) reject("the settings nest more than ", deepest, " solvers");
  const std::string own = object.value("scope", scope);
  for (const auto& [name, value] : object.items()) {
    if (name == "scope" || (name == "solver" && depth > 0)) continue;
    if (value.is_object() && name == cairn_scope) {
      add_object(value, cairn_scope, depth + 1);
    } else if (value.is_object()) {
      const std::string inner = value.value("scope", own + "_sub_" + name);
      set(own, name, value.value("solver", "AMG"), inner);
      add_object(value, inner, depth + 1);
    } else if (value.is_array()) {
      reject("the parameter ", quote(name), " is a list");
    } else {
      set(own, name, value.is_string() ? value.template get<std::string>() : value.dump(), outermost);
    }
  }
}

void Parameters::add_assignment(std::string_view text) {
  if (trimmed(text).empty()) return;
  if (std::count(text.begin(), text.end(), '=') != 1) reject("expected NAME=VALUE, but found ", quote(trimmed(text)));
  const std::size_t equals = text.find('=');
  std::string name = trimmed(text.substr(0, equals)), scope = outermost, new_scope = outermost;
  if (const std::size_t colon = name.find(':'); colon != std::string::npos) {
    scope = trimmed(name.substr(0, colon));
    name = trimmed(name.substr(colon + 1));
  }
  if (const std::size_t open = name.find('('); open != std::string::npos && name.back() == ')') {
    new_scope = trimmed(name.substr(open + 1, name.size() - open - 2));
    name = trimmed(name.substr(0, open));
  }
  set(scope, name, trimmed(text.substr(equals + 1)), new_scope);
}

void Parameters::set(const std::string& scope, const std::string& name, const std::string& value,
                     const std::string& new_scope) {
  if (scope != cairn_scope && !is_parameter(name)) reject("AMGX has no parameter ", quote(name));
  if (scope == outermost && name == "solver") solver_scope_ = new_scope;
  scopes_[scope][name] = value;
}

Parameters::Scope Parameters::scope(const std::string& name) const {
  const auto found = scopes_.find(name);
  return found == scopes_.end() ? Scope() : found->second;
}

}  // namespace cairn::amgx
