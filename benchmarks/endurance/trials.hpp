// Each prints what it measured, and throws if the library fails it.
#pragma once

#include "benchmarks/endurance/system.hpp"

namespace endurance {

// Setup, solve, refresh and solve, again and again, must give the same bits and leave memory flat.
void repeat_cycles(const Settings& settings, const std::string& problem, int count);
// Two threads with a context each must get the bits that one gets alone.
void cycle_on_two_threads(const Settings& settings, const std::string& problem, int count);
// In one context, the first problem must solve, the second run out of memory, and the third solve.
void fill_memory(const Settings& settings, const std::string& large, const std::string& too_large,
                 const std::string& smaller);

}  // namespace endurance
