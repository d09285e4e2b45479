// Properties of seeded random systems, partitions and options. CAIRN_RANDOM_SYSTEMS says how many seeds there are, and
// CAIRN_FIRST_SEED from where.
#include <cstdlib>
#include <map>

#include "tests/api/random_system.hpp"

namespace cairn::api {
namespace {

using Kind = RandomSystem::Kind;
constexpr double tolerance = 1e-8;

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

struct Outcome {
  cairn_status status;
  std::vector<Numbers> x;
  double iterations, residual;
};

class RandomSystems : public ApiTest {
 protected:
  // A stride that shares no factor with the number of kinds meets them all.
  template <class Check>
  static void for_each_system(int stride, const Check& check) {
    const int first = from_environment("CAIRN_FIRST_SEED", 0);
    for (int seed = first; seed < first + from_environment("CAIRN_RANDOM_SYSTEMS", 140); seed += stride) {
      SCOPED_TRACE(concatenate("seed ", seed));
      RandomSystem system(seed);
      check(system);
    }
  }

  // `arrays` are this rank's rows of the system's matrix.
  Outcome solve_all(const RandomSystem& system, const CsrArrays& arrays, const std::vector<Numbers>& sides) const {
    const Partition rows = system.partition(ranks());
    Owned<cairn_matrix> a;
    EXPECT_SUCCESS(create(arrays, rows.local_size(), 0, a));
    std::vector<Owned<cairn_vector>> owners;
    std::vector<cairn_vector*> b, x;
    for (const Numbers& side : sides) {
      b.push_back(owners.emplace_back(local_vector(local_part(side, rows))).get());
      x.push_back(owners.emplace_back(local_vector(Numbers(rows.local_size()))).get());
    }

    const auto method = solver(nullptr, system.settings);
    cairn_status status = cairn_solver_setup(method.get(), a.get());
    if (status == CAIRN_SUCCESS)
      status = cairn_solver_solve_many(method.get(), static_cast<int>(b.size()), b.data(), x.data());
    EXPECT_THAT(status, ::testing::AnyOf(CAIRN_SUCCESS, CAIRN_NOT_CONVERGED, CAIRN_INVALID_INPUT))
        << cairn_last_error();

    Outcome outcome{status, {}, statistic(method.get(), "iterations"), statistic(method.get(), "residual")};
    for (const cairn_vector* solution : x) {
      Numbers own(rows.local_size());
      EXPECT_SUCCESS(cairn_vector_get_values(solution, own.data(), CAIRN_MEMORY_HOST));
      outcome.x.push_back(gather(ranks(), own));
    }
    return outcome;
  }

  CsrArrays arrays_of(const RandomSystem& system) const { return local_arrays(system.a, system.partition(ranks())); }
  Outcome solve_one(const RandomSystem& system) const { return solve_all(system, arrays_of(system), {system.b}); }
};
CAIRN_API_SUITE(RandomSystems, each_backend());

void expect_true_success(const RandomSystem& system, const std::vector<Numbers>& sides, const Outcome& outcome) {
  if (outcome.status != CAIRN_SUCCESS) return;
  double worst = 0;
  for (std::size_t k = 0; k < sides.size(); ++k) {
    const double residual = relative_residual(system.a, outcome.x[k], sides[k]);
    EXPECT_LE(residual, tolerance) << "right-hand side " << k;
    worst = std::max(worst, residual);
  }
  EXPECT_NEAR(outcome.residual, worst, 1e-6 * tolerance);
}

TEST_P(RandomSystems, SuccessMeansASmallExactResidual) {
  std::map<std::string, int> endings;
  for_each_system(1, [&](const RandomSystem& system) {
    const Outcome outcome = solve_one(system);
    expect_true_success(system, {system.b}, outcome);
    ++endings[cairn_status_name(outcome.status)];
    if (system.by_default && system.kind == Kind::dominant) {
      EXPECT_SUCCESS(outcome.status);
      expect_near(outcome.x[0], dense_solution(system.a, system.b), 1e-5);
    }
  });
  for (const auto& [status, count] : endings) RecordProperty(status, count);
}

TEST_P(RandomSystems, SoItDoesForSeveralRightHandSides) {
  for_each_system(5, [&](RandomSystem& system) {
    std::vector<Numbers> sides(2 + system.below(11));
    for (Numbers& side : sides)
      side = scaled(system.right_hand_side(system.random()), std::pow(10.0, system.below(41) - 20));
    expect_true_success(system, sides, solve_all(system, arrays_of(system), sides));
  });
}

TEST_P(RandomSystems, PowersOfTwoChangeNoDigit) {
  for_each_system(5, [&](RandomSystem& system) {
    const Outcome plain = solve_one(system);
    if (plain.status != CAIRN_SUCCESS) return;
    const double of_a = std::ldexp(1, 2 * system.below(61) - 60), of_b = std::ldexp(1, system.below(401) - 200);
    system.a = scaled(system.a, of_a);
    system.b = scaled(system.b, of_b);
    const Outcome other = solve_one(system);
    EXPECT_SUCCESS(other.status);
    EXPECT_EQ(other.iterations, plain.iterations);
    EXPECT_TRUE(other.x[0] == scaled(plain.x[0], of_b / of_a));
  });
}

TEST_P(RandomSystems, AnyScaleGivesTheScaledDenseSolution) {
  for_each_system(1, [&](RandomSystem& system) {
    if (!system.by_default || system.kind != Kind::dominant) return;
    const Numbers expected = dense_solution(system.a, system.b);
    const double of_a = -std::pow(3.0, system.below(201) - 100), of_b = std::pow(7.0, system.below(201) - 100);
    system.a = scaled(system.a, of_a);
    system.b = scaled(system.b, of_b);
    const Outcome outcome = solve_one(system);
    EXPECT_SUCCESS(outcome.status);
    expect_near(outcome.x[0], scaled(expected, of_b / of_a), 1e-5);
  });
}

TEST_P(RandomSystems, TheOrderOfColumnsChangesNoDigit) {
  for_each_system(5, [&](RandomSystem& system) {
    CsrArrays shuffled = arrays_of(system);
    for (std::size_t row = 0; row + 1 < shuffled.offsets.size(); ++row) {
      const Count first = shuffled.offsets[row];
      for (Count k = first; k < shuffled.offsets[row + 1]; ++k) {
        const Count other = first + system.below(k - first + 1);
        std::swap(shuffled.columns[k], shuffled.columns[other]);
        std::swap(shuffled.values[k], shuffled.values[other]);
      }
    }
    const Outcome ascending = solve_one(system), outcome = solve_all(system, shuffled, {system.b});
    EXPECT_EQ(outcome.status, ascending.status);
    EXPECT_EQ(outcome.iterations, ascending.iterations);
    EXPECT_TRUE(outcome.x == ascending.x || !std::isfinite(ascending.residual));
  });
}

}  // namespace
}  // namespace cairn::api
