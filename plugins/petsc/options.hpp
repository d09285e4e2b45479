// Cairn's options in PETSc's database.
#pragma once

#include <map>
#include <sstream>

#include "plugins/petsc/operators.hpp"

namespace cairn::plugin {

using OptionValues = std::map<std::string, std::string>;

// PETSc's macros look for the name PetscOptionsObject, whose type differs among its releases. Returns whether the
// option was given.
template <class Items>
bool read_option(Items PetscOptionsObject, const std::string& name, const std::string& help, std::string& value) {
  std::array<char, 256> text{};
  PetscBool given = PETSC_FALSE;
  call(PetscOptionsString(name.c_str(), help.c_str(), "PCCAIRN", value.c_str(), text.data(), text.size(), &given));
  if (given) value = text.data();
  return given;
}

// Reads the option of this index as `prefix` and its name. Without `help` it gives Cairn's own.
template <class Items>
void read_option(Items items, const char* prefix, int index, OptionValues& options, const char* help = nullptr) {
  const std::string name = describe_option(index, "name");
  const std::string own_help =
      std::string(describe_option(index, "help")) + " Values: " + describe_option(index, "range") + ".";
  const auto former = options.find(name);
  std::string value = former != options.end() ? former->second : describe_option(index, "default");
  if (read_option(items, prefix + name, help != nullptr ? help : own_help, value)) options[name] = value;
}

// The options of parts have too many names to list, so the database is searched for them.
template <class Items>
void read_part_options(Items items, PetscObject owner, const std::string& prefix, OptionValues& options) {
  const char* owners_prefix = nullptr;
  call(PetscObjectGetOptionsPrefix(owner, &owners_prefix));
  const std::string start = (owners_prefix != nullptr ? owners_prefix : "") + prefix.substr(1);
  PetscOptions database = nullptr;
  call(PetscObjectGetOptions(owner, &database));
  char* text = nullptr;
  call(PetscOptionsGetAll(database, &text));
  std::istringstream words(text);
  call(PetscFree(text));
  for (std::string word; words >> word;) {
    if (word.rfind('-' + start, 0) != 0 || word.find('.', start.size()) == std::string::npos) continue;
    const std::string name = word.substr(start.size() + 1);
    std::string value;
    if (read_option(items, prefix + name, "An option of a part.", value)) options[name] = value;
  }
}

}  // namespace cairn::plugin
