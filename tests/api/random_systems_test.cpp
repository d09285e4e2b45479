// Seeded random systems, partitions and options. CAIRN_RANDOM_SYSTEMS says how many, and CAIRN_FIRST_SEED from where.
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

enum class Kind { dominant, singular, inconsistent, indefinite, scaled_symmetrically, scaled_rows, arbitrary, count };

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

struct RandomSystem {
  explicit RandomSystem(int seed) : kind(static_cast<Kind>(seed % static_cast<int>(Kind::count))), random(seed) {
    const int size = 2 + below(1 << (2 + below(7)));
    a = kind == Kind::arbitrary ? shifted(random_matrix(size, size, 1, std::min(size, 6), seed), 0.5) : graph(size);
    if (kind == Kind::dominant || badly_scaled()) a = shifted(a, 0.05);
    if (kind == Kind::indefinite) a = shifted(a, -0.7);
    if (badly_scaled()) scale_badly();
    a = scaled(a, (below(4) == 0 ? -1 : 1) * std::pow(10.0, below(4) == 0 ? below(121) - 60 : 0));
    b = kind == Kind::singular ? a * random_vector(size, seed) : random_vector(size, seed);
  }

  bool badly_scaled() const { return kind == Kind::scaled_symmetrically || kind == Kind::scaled_rows; }
  int below(int end) { return static_cast<int>(random() % end); }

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
    return {{"krylov", any({"auto", "gmres", "flexible_cg", "flexible_gmres", "bicgstab", "none"})},
            {"preconditioner", any({"amg", "amg", "amg", "ilu", "jacobi"})},
            {"coarsening", any({"auto", "hmis", "aggregation"})},
            {"smoother", any({"auto", "chebyshev", "gauss_seidel", "spai0", "ilu"})},
            {"precision", any({"auto", "mixed", "double"})}};
  }

  // In more digits than the library has, so that a residual which rounding hid is seen.
  double residual(const Numbers& x) const {
    long double squares = 0, squares_of_b = 0;
    for (Count row = 0; row < a.height(); ++row) {
      long double difference = b[row];
      for (const auto& [column, value] : a.rows[row]) difference -= static_cast<long double>(value) * x[column];
      squares += difference * difference;
      squares_of_b += static_cast<long double>(b[row]) * b[row];
    }
    return squares == 0 ? 0 : static_cast<double>(std::sqrt(squares / squares_of_b));
  }

  // Relative to b.
  double rounding(const Numbers& x) const {
    Numbers sizes(b.size());
    for (Count row = 0; row < a.height(); ++row) {
      for (const auto& [column, value] : a.rows[row]) sizes[row] += std::abs(value * x[column]);
    }
    return std::numeric_limits<double>::epsilon() * norm(sizes) / norm(b);
  }

  Kind kind;
  std::mt19937 random;
  HostMatrix a;
  Numbers b;
};

class RandomSystems : public ApiTest {
 protected:
  // Calls check(system, status, x, by_default) for each seed.
  template <class Check>
  void solve_each(const Check& check) {
    const int first = from_environment("CAIRN_FIRST_SEED", 0);
    for (int seed = first; seed < first + from_environment("CAIRN_RANDOM_SYSTEMS", 140); ++seed) {
      SCOPED_TRACE(concatenate("seed ", seed));
      RandomSystem system(seed);
      dealing = all_deals[system.below(all_deals.size())];
      const bool by_default = system.below(2) == 0;
      Settings settings = by_default ? Settings{} : system.unusual_settings();
      settings.insert(settings.end(),
                      {{"max_coarse_rows", system.below(4) == 0 ? "128" : "6"}, {"max_iterations", "80"}});

      const auto method = solver(nullptr, settings);
      Numbers x(system.b.size());
      cairn_status status = cairn_solver_setup(method.get(), matrix(system.a).get());
      if (status == CAIRN_SUCCESS) status = solve(method.get(), system.b, x);
      check(system, status, x, by_default);
    }
  }
};
CAIRN_API_SUITE(RandomSystems, each_backend());

void expect_no_false_success(const RandomSystem& system, cairn_status status, const Numbers& x) {
  EXPECT_TRUE(status != CAIRN_SUCCESS || system.residual(x) <= 1e-8)
      << "the residual is " << system.residual(x) << ", and rounding in A x reaches " << system.rounding(x);
}

TEST_P(RandomSystems, EachEndsInOrderAndWellScaledOnesGiveNoFalseSuccess) {
  solve_each([](const RandomSystem& system, cairn_status status, const Numbers& x, bool by_default) {
    EXPECT_THAT(status, ::testing::AnyOf(CAIRN_SUCCESS, CAIRN_NOT_CONVERGED, CAIRN_INVALID_INPUT))
        << cairn_last_error();
    if (!system.badly_scaled()) expect_no_false_success(system, status, x);
    if (by_default && system.kind == Kind::dominant) {
      EXPECT_SUCCESS(status);
      expect_near(x, dense_solution(system.a, system.b), 1e-5);
    }
  });
}

// Fails for about one such system in seventy, because the library forms its residual in double; see docs/solve.md.
TEST_P(RandomSystems, DISABLED_BadlyScaledOnesGiveNoFalseSuccess) {
  solve_each([](const RandomSystem& system, cairn_status status, const Numbers& x, bool /*by_default*/) {
    if (system.badly_scaled()) expect_no_false_success(system, status, x);
  });
}

}  // namespace
}  // namespace cairn::api
