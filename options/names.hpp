// Dotted names, as options and inputs have them: some parts, and then a name of its own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cairn {

// For a message about a name that is none of them.
std::string nearest_name(std::string_view text, const std::vector<std::string>& names);

std::string field_name(int field);

// What follows the last dot. Throws if what goes before is not a path of parts.
std::string_view own_name(std::string_view dotted);
// Empty if the name has no dot.
std::string_view first_part(std::string_view dotted);

}  // namespace cairn
