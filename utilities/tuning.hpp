#pragma once
#include <cstdio>
#include <cstdlib>
namespace cairn {
inline double tuning(const char* name, double value) {
  const char* text = std::getenv(name);
  return text ? std::atof(text) : value;
}
}
