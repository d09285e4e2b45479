// What the problems are made of: points of a cube, and repeatable noise.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "problems/problem.hpp"

namespace suite {

using Point = std::array<Index, 3>;
using Vector3 = std::array<double, 3>;

// SplitMix64 mapped to [-1, 1).
inline double noise(std::uint64_t key) {
  key += 0x9e3779b97f4a7c15ULL;
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9ULL;
  key = (key ^ (key >> 27)) * 0x94d049bb133111ebULL;
  return static_cast<double>((key ^ (key >> 31)) >> 11) * 0x1p-52 - 1.0;
}

// n^3 points, numbered with x fastest.
struct Cube {
  Index n;

  Index size() const { return n * n * n; }
  Point point(Index id) const { return {id % n, id / n % n, id / (n * n)}; }
  Index id(const Point& p) const { return p[0] + n * (p[1] + n * p[2]); }
  bool has(const Point& p) const { return std::min({p[0], p[1], p[2]}) >= 0 && std::max({p[0], p[1], p[2]}) < n; }
};

// One of the six faces of a cell.
struct Face {
  int axis;
  int side;

  Point beyond(Point p) const {
    p[axis] += side;
    return p;
  }
};
constexpr std::array<Face, 6> faces = {{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}};

// The 3 x 3 x 3 points around p are numbered from 0 to 26, with x fastest.
constexpr int box_points = 27;
constexpr int box_centre = 13;
constexpr std::array<int, 3> box_stride = {1, 3, 9};
inline Point box_point(const Point& p, int k) { return {p[0] + k % 3 - 1, p[1] + k / 3 % 3 - 1, p[2] + k / 9 - 1}; }

}  // namespace suite
