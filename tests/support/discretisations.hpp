// Small members of the families of matrices that applications hand to AMG.
#pragma once

#include <array>
#include <functional>

#include "tests/support/numbers.hpp"

namespace cairn {

using Cell = std::array<Count, 3>;

// Finite volumes with closed walls. The last index runs fastest. A cell of conductivity 0 gets an identity row.
struct Volumes {
  Cell cells;
  std::function<double(Cell)> conductivity = [](Cell /*cell*/) { return 1.0; };
  double flattest = 1;  // along the last axis, heights grow from this to 1
};
HostMatrix closed_box(const Volumes& volumes);
// The same with a Dirichlet condition on the wall where the first index is 0.
HostMatrix open_box(const Volumes& volumes);

// Trilinear elements on side x side x 16 bricks, whose aspect ratio falls to 1.
HostMatrix stretched_bricks(Count side, double aspect);
// Discontinuous bilinear elements with a symmetric interior penalty.
HostMatrix interior_penalty(Count side);
// Streamline-upwind bilinear elements in a wind that turns.
HostMatrix streamline_upwind(Count side, double diffusivity);
// The Laplacian of a connected graph whose degrees follow a power law.
HostMatrix power_law_graph(Count size);

HostMatrix with_rows_scaled(HostMatrix matrix, const Numbers& factors);
Numbers entrywise_product(Numbers left, const Numbers& right);
// Between 10^-decades and 10^decades.
Numbers random_scales(Count size, double decades, unsigned seed);

}  // namespace cairn
