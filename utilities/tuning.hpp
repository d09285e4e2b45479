#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
namespace cairn {
inline double tuning(const char* name, double value) {
  if (const char* x = std::getenv("CAIRN_X")) {
    const auto n = std::strlen(name);
    for (const char* p = x; (p = std::strstr(p, name)); p += n)
      if ((p == x || p[-1] == ';') && p[n] == ':') return std::atof(p + n + 1);
  }
  const char* text = std::getenv(name);
  return text ? std::atof(text) : value;
}
}
