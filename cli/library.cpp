#include "cli/library.hpp"

#include <new>

namespace cli {

Failure current_failure() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return {CAIRN_OUT_OF_MEMORY, "the host is out of memory"};
  } catch (const std::invalid_argument& error) {
    return {CAIRN_INVALID_INPUT, error.what()};
  } catch (const std::length_error& error) {
    return {CAIRN_TOO_LARGE, error.what()};
  } catch (const std::runtime_error& error) {
    return {CAIRN_FILE_ERROR, error.what()};
  } catch (const std::exception& error) {
    return {CAIRN_INTERNAL_ERROR, error.what()};
  }
}

Settings parse_settings(const std::vector<std::string>& texts) {
  Settings settings;
  for (const std::string& text : texts) {
    const auto equals = text.find('=');
    if (equals == std::string::npos) {
      throw Failure(CAIRN_INVALID_INPUT, "a setting is NAME=VALUE, as in tolerance=1e-6, but got '" + text + "'");
    }
    settings.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return settings;
}

Settings operator+(Settings first, const Settings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Solver make_solver(const Context& context, const Settings& settings) {
  auto solver = make<Solver>(cairn_solver_create, context.get());
  for (const auto& [name, value] : settings) check(cairn_solver_set_option(solver.get(), name.c_str(), value.c_str()));
  return solver;
}

}  // namespace cli
