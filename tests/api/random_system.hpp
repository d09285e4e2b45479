// A small system that depends on its seed alone, with random choices of how to solve it.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/api/fixture.hpp"

namespace cairn::api {

class RandomSystem {
 public:
  enum class Kind { dominant, singular, inconsistent, indefinite, scaled_symmetrically, scaled_rows, arbitrary };
  static constexpr int kinds = 7;

  explicit RandomSystem(int seed) : kind(static_cast<Kind>(seed % kinds)), random(seed) {
    const bool badly_scaled = kind == Kind::scaled_symmetrically || kind == Kind::scaled_rows;
    const int size = 2 + below(1 << (2 + below(7)));
    a = kind == Kind::arbitrary ? shifted(random_matrix(size, size, 1, std::min(size, 6), seed), 0.5) : graph(size);
    if (kind == Kind::dominant || badly_scaled) a = shifted(a, 0.05);
    if (kind == Kind::indefinite) a = shifted(a, -0.7);
    if (badly_scaled) scale_badly();
    a = scaled(a, (below(4) == 0 ? -1 : 1) * std::pow(10.0, below(4) == 0 ? below(121) - 60 : 0));
    b = right_hand_side(seed);
    partition_seed_ = random();
    by_default = below(2) == 0;
    if (!by_default) settings = unusual_settings();
    settings.insert(settings.end(), {{"max_coarse_rows", below(4) == 0 ? "128" : "6"}, {"max_iterations", "80"}});
  }

  int below(std::size_t end) { return static_cast<int>(random() % end); }

  Numbers right_hand_side(unsigned seed) const {
    const Numbers numbers = random_vector(a.height(), seed);
    return kind == Kind::singular ? a * numbers : numbers;
  }

  // Collective. A rank often gets no rows.
  Partition partition(const Communicator& ranks) const {
    std::mt19937 cutter(partition_seed_);
    std::vector<Index> cuts = {0, static_cast<Index>(a.height())};
    for (int rank = 1; rank < ranks.size(); ++rank) {
      const auto anywhere = static_cast<Index>(cutter() % a.height());
      cuts.push_back(cutter() % 4 == 0 ? cuts[cutter() % cuts.size()] : anywhere);
    }
    std::sort(cuts.begin(), cuts.end());
    return {ranks, cuts[ranks.rank() + 1] - cuts[ranks.rank()]};
  }

  Kind kind;
  std::mt19937 random;
  HostMatrix a;
  Numbers b;
  Settings settings;
  bool by_default;

 private:
  HostMatrix graph(int size) {
    HostMatrix couplings{std::vector<HostRow>(size), size};
    const bool symmetric = below(2) == 0;
    const auto couple = [&](int from, int to, double weight) {
      couplings.rows[from][from] += weight;
      couplings.rows[from][to] -= weight;
    };
    for (int row = 0; row < size; ++row) {
      for (int edges = 1 + below(4); edges > 0; --edges) {
        const int other = (row + 1 + below(std::min(size - 1, 12))) % size;
        const double weight = std::pow(10.0, -below(200) / 100.0);
        couple(row, other, weight);
        if (symmetric) couple(other, row, weight);
      }
    }
    return couplings;
  }

  void scale_badly() {
    Numbers scales(a.height());
    for (double& scale : scales) scale = std::pow(10.0, below(13) - 6);
    for (Count row = 0; row < a.height(); ++row) {
      for (auto& [column, value] : a.rows[row]) value *= scales[row] * (kind == Kind::scaled_rows ? 1 : scales[column]);
    }
  }

  Settings unusual_settings() {
    const auto any = [&](std::initializer_list<const char*> values) { return values.begin()[below(values.size())]; };
    return {
        {"krylov", any({"auto", "gmres", "flexible_cg", "flexible_gmres", "bicgstab", "none", "single_reduction_cg"})},
        {"preconditioner", any({"amg", "amg", "amg", "ilu", "jacobi"})},
        {"coarsening", any({"auto", "hmis", "aggregation"})},
        {"smoother", any({"auto", "chebyshev", "gauss_seidel", "spai0", "ilu"})},
        {"precision", any({"auto", "mixed", "double"})}};
  }

  unsigned partition_seed_;
};

}  // namespace cairn::api
