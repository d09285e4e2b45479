// Trials that are too long or too large for the tests. It needs nothing but the library and the suite's problems.
#include <cstdio>

#include "benchmarks/endurance/trials.hpp"

namespace {

constexpr const char* usage = R"(usage: cairn_endurance BACKEND cycles PROBLEM COUNT [NAME=VALUE...]
       cairn_endurance BACKEND threads PROBLEM COUNT [NAME=VALUE...]
       cairn_endurance BACKEND capacity LARGE TOO_LARGE SMALLER [NAME=VALUE...]
Problems are named as for `cairn bench`, such as lap7:48, and NAME=VALUE sets an option.
)";

int count_in(const std::string& word) {
  const bool digits = !word.empty() && word.size() < 10 && word.find_first_not_of("0123456789") == std::string::npos;
  endurance::require(digits && std::stoi(word) > 0, "COUNT must be a positive number, not '" + word + "'");
  return std::stoi(word);
}

// Returns false unless the arguments name a trial.
bool run(const std::vector<std::string>& arguments) {
  endurance::Settings settings;
  std::vector<std::string> words;
  for (const std::string& argument : arguments) {
    (argument.find('=') == std::string::npos ? words : settings.options).push_back(argument);
  }
  if (words.size() < 4) return false;
  settings.backend = words[0];
  if (words[1] == "cycles" && words.size() == 4) {
    endurance::repeat_cycles(settings, words[2], count_in(words[3]));
  } else if (words[1] == "threads" && words.size() == 4) {
    endurance::cycle_on_two_threads(settings, words[2], count_in(words[3]));
  } else if (words[1] == "capacity" && words.size() == 5) {
    endurance::fill_memory(settings, words[2], words[3], words[4]);
  } else {
    return false;
  }
  return true;
}

}  // namespace

int main(int count, char** arguments) {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    if (run({arguments + 1, arguments + count})) return 0;
    std::fputs(usage, stderr);
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cairn_endurance: %s\n", error.what());
    return 1;
  }
}
