// What the tests of preconditioners with parts share.
#pragma once

#include "tests/api/fixture.hpp"
#include "tests/support/cube_mesh.hpp"

namespace cairn::api {

struct NamedInputs {
  std::map<std::string, HostMatrix> matrices = {};
  std::map<std::string, std::vector<Numbers>> vectors = {};
};

inline NamedInputs of_edges(const CubeMesh& mesh) {
  return {{{"gradient", mesh.gradient}}, {{"vertices", {mesh.vertices.begin(), mesh.vertices.end()}}}};
}

class CompositeTest : public ApiTest {
 protected:
  // The inputs are dealt to the ranks in another way than A, unless they must go with it.
  cairn_status set_up(cairn_solver* solver, const cairn_matrix* a, const NamedInputs& inputs) {
    const Deal of_a = dealing;
    for (const auto& [name, input] : inputs.matrices) {
      dealing = Deal::growing;
      EXPECT_SUCCESS(cairn_solver_set_input_matrix(solver, name.c_str(), matrix(input).get()));
    }
    for (const auto& [name, columns] : inputs.vectors) {
      dealing = name == "components" ? of_a : Deal::outer_ranks;
      std::vector<Owned<cairn_vector>> own;
      std::vector<cairn_vector*> handles;
      for (const Numbers& column : columns) handles.push_back(own.emplace_back(vector(column)).get());
      EXPECT_SUCCESS(
          cairn_solver_set_input_vectors(solver, name.c_str(), static_cast<int>(own.size()), handles.data()));
    }
    dealing = of_a;
    return cairn_solver_setup(solver, a);
  }

  Owned<cairn_solver> composite(const cairn_matrix* a, const NamedInputs& inputs, const Settings& settings = {}) {
    auto made = solver(nullptr, settings);
    EXPECT_SUCCESS(set_up(made.get(), a, inputs));
    return made;
  }
  Owned<cairn_solver> composite(const HostMatrix& a, const NamedInputs& inputs, const Settings& settings = {}) {
    return composite(matrix(a).get(), inputs, settings);
  }

  void expect_refused(const HostMatrix& a, const NamedInputs& inputs, const Settings& settings, const char* text) {
    expect_invalid(set_up(solver(nullptr, settings).get(), matrix(a).get(), inputs), text);
  }

  // For a consistent b, with no fall-back.
  void expect_solves(cairn_solver* solver, const HostMatrix& a, int most_iterations) const {
    const Numbers b = a * random_vector(a.height(), 3);
    EXPECT_LE(relative_residual(a, solution(solver, b), b), 1e-8);
    EXPECT_LE(statistic(solver, "iterations"), most_iterations);
    EXPECT_EQ(statistic(solver, "fallbacks"), 0);
  }

  void expect_symmetric_and_definite(cairn_solver* solver, Count size) const {
    const Numbers u = random_vector(size, 1), v = random_vector(size, 2), of_u = cycle(solver, u);
    EXPECT_NEAR(dot(v, of_u), dot(u, cycle(solver, v)), 1e-6 * norm(v) * norm(of_u));
    EXPECT_GT(dot(u, of_u), 0);
  }

  void expect_exact_transpose(cairn_solver* solver, Count size) const {
    const Numbers u = random_vector(size, 1), v = random_vector(size, 2), of_u = cycle(solver, u);
    const auto of_v = vector(v);
    EXPECT_SUCCESS(cairn_solver_apply_transposed(solver, vector(v).get(), of_v.get()));
    EXPECT_NEAR(dot(v, of_u), dot(u, values(of_v.get(), size)), 1e-11 * norm(v) * norm(of_u));
  }

  // After all values are doubled, a cycle gives half.
  void expect_follows_refresh(const HostMatrix& a, const NamedInputs& inputs, Settings settings = {}) {
    settings.emplace_back("refresh", "galerkin");
    const auto stored = matrix(a);
    const auto made = composite(stored.get(), inputs, settings);
    const Numbers r = random_vector(a.height(), 1), before = cycle(made.get(), r);
    EXPECT_SUCCESS(set_values(stored.get(), scaled(a, 2)));
    EXPECT_SUCCESS(cairn_solver_refresh(made.get()));
    expect_near(cycle(made.get(), r), scaled(before, 0.5), 1e-10);
  }
};

inline Numbers diagonal_of(const HostMatrix& a) {
  Numbers diagonal(a.height());
  for (Count row = 0; row < a.height(); ++row) diagonal[row] = a.rows[row].count(row) > 0 ? a.rows[row].at(row) : 0;
  return diagonal;
}

inline HostMatrix inverse_diagonal(const HostMatrix& a) {
  Numbers diagonal = diagonal_of(a);
  for (double& entry : diagonal) entry = 1 / entry;
  return diagonal_matrix(diagonal);
}

}  // namespace cairn::api
