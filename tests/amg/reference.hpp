// Classical AMG on one process, written straight from its formulas.
#pragma once

#include <vector>

#include "tests/support/numbers.hpp"

namespace cairn::reference {

// The strong entries of `a`.
HostMatrix strong_part(const HostMatrix& a, double threshold = 0.25, double max_row_sum = 0.9);

// Each coarse point, with its number on the next level.
using CoarsePoints = std::map<GlobalIndex, GlobalIndex>;

CoarsePoints pmis(const HostMatrix& strong);

HostMatrix direct(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse);
HostMatrix multipass(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse);
// The form that needs only matrix products: a fine neighbour is spread over its own strong coarse points, and i.
HostMatrix extended_i(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse);
// Over its strong coarse points alone.
HostMatrix extended(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse);
// Over those that it shares with i. Rows that stay empty are filled as by multipass.
HostMatrix classical(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse);

// The entries between unknowns of the same component.
HostMatrix decoupled(HostMatrix a, const std::vector<int>& components);

// The D of a Jacobi sweep.
Numbers smoother_diagonal(const HostMatrix& a, bool l1);

struct Multigrid {
  std::vector<HostMatrix> a, p;
  bool l1 = true;
  Numbers weights;  // of the sweeps on the way down
  bool solves_coarsest = true;

  // Replaces all coarse matrices by Galerkin products.
  void set_matrix(const HostMatrix& finest);
  Numbers cycle(const Numbers& b, std::size_t level = 0) const;
};

}  // namespace cairn::reference
