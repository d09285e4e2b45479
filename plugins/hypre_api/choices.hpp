// The table from hypre's settings to Cairn's options.
#pragma once

#include <string_view>

namespace cairn::hypre_api {

struct Translation {
  // As "name=value name=value", where % stands for the setting's value.
  const char* options = "";
  // What hypre would do, if Cairn lacks it.
  const char* lacking = nullptr;
  // What Cairn then does, where no option says it.
  const char* instead = nullptr;
  // Whether hypre's coarsening gives any two strongly connected fine points a common coarse one, as Cairn's never does.
  bool has_second_pass = false;
};

// `setting` is a setter's name after "Set". Null if the value means nothing to it.
const Translation* translation_of(std::string_view setting, double value);

}  // namespace cairn::hypre_api
