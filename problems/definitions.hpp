// The matrix of each kind of problem. Published timings rest on these exact values, rounding included.
#pragma once

#include "problems/problem.hpp"

namespace suite {

// Constant-coefficient Dirichlet Laplacians on n^3 points.
RowFunction laplace7(Index n);
RowFunction laplace27(Index n);
// Bilinear elements on n^2 points; diffusion is 100 times stronger along a line at 30 degrees.
RowFunction rotated_anisotropy(Index n);
// Upwind convection-diffusion on n^3 points in a recirculating wind; the cell Peclet number reaches 2.
RowFunction convection(Index n);

// Pressure in n^3 cells of layered rock; vertical flow is 10 times easier, and only the x faces are open.
RowFunction reservoir(Index n);
// Pressure in SPE10 model 2, each cell split n ways along every axis; only the y faces are open. Reads spe10_kx.f32 and
// spe10_kz.f32 from $SPE10_DIR, and throws std::runtime_error if it cannot.
RowFunction spe10(Index n);
constexpr Index spe10_cells = Index{60} * 220 * 85;

// Linear tetrahedra, six to a cell, on n^3 jittered and locally renumbered interior nodes; Dirichlet boundary.
RowFunction tetrahedra(Index n);
// The same, numbered at random: no locality at all.
RowFunction shuffled_tetrahedra(Index n);
// Trilinear elasticity (Poisson ratio 0.3, Young's modulus varying tenfold by cell) on n^3 nodes, clamped at x = -1.
// Unknowns are interleaved by node.
RowFunction elasticity(Index n);
std::array<double, 3> elasticity_node(Index n, Index node);

}  // namespace suite
