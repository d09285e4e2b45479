// The choices that a program has made. They become options at a setup or a solve, when the ranks are known, so that one
// of them can warn, and only of the choices that still stand.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "plugins/hypre_api/choices.hpp"
#include "plugins/hypre_api/rank_group.hpp"

namespace cairn::hypre_api {

using OptionValues = std::map<std::string, std::string>;

// The shortest text that reads back as the same number.
std::string number_text(double number);

class Settings {
 public:
  // Replaces an earlier choice with the same label, which is the setting's name unless given.
  void set(const char* setting, double value, const char* label = nullptr);

  // Rises with each choice that changes an option.
  int revision() const { return revision_; }

  OptionValues translate(const RankGroup& group) const;

 private:
  struct Choice {
    std::string label, value;
    const Translation* translation;
  };

  std::vector<Choice> choices_;  // the latest last
  int revision_ = 0;
};

}  // namespace cairn::hypre_api
