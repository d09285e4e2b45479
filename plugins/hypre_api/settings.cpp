#include "plugins/hypre_api/settings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>

namespace cairn::hypre_api {
namespace {

std::string filled_in(std::string options, const std::string& value) {
  for (std::size_t place = 0; (place = options.find('%')) != std::string::npos;) options.replace(place, 1, value);
  return options;
}

// Interpolation from direct neighbours counts on a second pass of the coarsening. Without one, convergence slows as the
// grid grows.
void reach_further(OptionValues& values, const std::string& source, const RankGroup& group) {
  const auto chosen = values.find("interpolation");
  if (chosen == values.end() || (chosen->second != "classical" && chosen->second != "direct")) return;
  chosen->second = "extended_i";
  const auto limit = values.find("max_interpolation_entries");
  if (limit != values.end() && limit->second == "0") values.erase(limit);  // these rows would be far longer
  group.warn(source + " suits only the coarsening that Cairn lacks; it uses interpolation=extended_i");
}

}  // namespace

std::string number_text(double number) {
  if (number == std::trunc(number) && std::abs(number) < 1e15) return std::to_string(static_cast<Count>(number));
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

void Settings::set(const char* setting, double value, const char* label) {
  const Choice choice{label ? label : setting, number_text(value), translation_of(setting, value)};
  if (choice.translation == nullptr) throw BadArgument(2, "is ", value, ", which is no ", choice.label, " in Cairn");
  const auto replaced = [&](const Choice& earlier) { return earlier.label == choice.label; };
  const auto former = std::find_if(choices_.begin(), choices_.end(), replaced);
  const bool repeats = former != choices_.end() && former->value == choice.value;
  if (!repeats && *choice.translation->options != '\0') ++revision_;
  choices_.erase(std::remove_if(choices_.begin(), choices_.end(), replaced), choices_.end());
  choices_.push_back(choice);
}

OptionValues Settings::translate(const RankGroup& group) const {
  OptionValues values;
  std::map<std::string, std::string> sources;
  bool lacks_second_pass = false;
  for (const auto& [label, value, translation] : choices_) {
    const std::string source = label + " " + value, options = filled_in(translation->options, value);
    if (translation->lacking != nullptr) {
      group.warn(concatenate(source, " asks for ", translation->lacking, ", which Cairn lacks; it uses ",
                             translation->instead ? translation->instead : options));
    }
    std::istringstream words(options);
    for (std::string name, wanted; std::getline(words >> std::ws, name, '=') >> wanted;) {
      if (values.count(name) > 0 && values[name] != wanted) {
        group.warn(concatenate(sources[name], " gives way to ", source, ", since Cairn has one ", name, "; it uses ",
                               name, "=", wanted));
      }
      values[name] = wanted;
      sources[name] = source;
    }
    lacks_second_pass = lacks_second_pass || translation->has_second_pass;
  }
  if (lacks_second_pass) reach_further(values, sources["interpolation"], group);
  return values;
}

}  // namespace cairn::hypre_api
