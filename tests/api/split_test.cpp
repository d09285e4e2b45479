// Field splits, against block elimination by dense solves.
#include "tests/api/composite_fixture.hpp"
#include "tests/support/discretisations.hpp"

namespace cairn::api {
namespace {

// [A, B^T; B, -C], where B is the divergence on a cube's faces.
struct SaddlePoint {
  HostMatrix a, b, c;

  HostMatrix whole() const { return blocks(a, transposed(b), b, scaled(c, -1)); }
  HostMatrix term() const { return b * inverse_diagonal(a) * transposed(b); }
};

SaddlePoint darcy(Count side) {
  const HostMatrix b = CubeMesh(side).divergence;
  return {diagonal_matrix(random_scales(b.width, 1, 1)), b, zero_matrix(b.height())};
}

// Each of the three kinds of faces has its own Laplacian, with Dirichlet conditions all round.
SaddlePoint stokes(Count side) {
  const CubeMesh mesh(side);
  HostMatrix a = gram(mesh.divergence) + mesh.curl * transposed(mesh.curl);
  for (Count row = 0; row < a.height(); ++row) {
    HostRow& entries = a.rows[row];
    for (auto entry = entries.begin(); entry != entries.end();)
      entry = entry->second == 0 ? entries.erase(entry) : ++entry;
    entries[row] = 6;
  }
  return {a, mesh.divergence, zero_matrix(mesh.divergence.height())};
}

Numbers joined(Numbers first, const Numbers& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Split : public CompositeTest {
 protected:
  // With exact parts, and `s` for the second field's matrix.
  void expect_block_elimination(const SaddlePoint& system, const HostMatrix& s, const NamedInputs& inputs,
                                Settings settings) {
    const Numbers f = random_vector(system.a.height(), 1), g = random_vector(s.height(), 2);
    const auto velocity = [&](const Numbers& p) { return dense_solution(system.a, f - transposed(system.b) * p); };
    const Numbers alone = dense_solution(s, g), coupled = dense_solution(s, g - system.b * dense_solution(system.a, f));
    const std::map<std::string, Numbers> expected = {
        {"additive", joined(dense_solution(system.a, f), scaled(alone, -1))},
        {"triangular", joined(velocity(alone), alone)},
        {"schur", joined(velocity(coupled), coupled)}};
    settings.insert(settings.end(), {{"field0.preconditioner", "ldlt"}, {"field1.preconditioner", "ldlt"}});
    for (const auto& [form, z] : expected) {
      SCOPED_TRACE(form);
      settings.emplace_back("split", form.c_str());
      expect_near(cycle(composite(system.whole(), inputs, settings).get(), joined(f, g)), z, 1e-11);
    }
  }
};
CAIRN_API_SUITE(Split, each_backend());

TEST_P(Split, KeepsTheWholeTermOfAMassMatrix) {
  const SaddlePoint system = darcy(3);
  expect_block_elimination(system, scaled(system.term(), -1), {}, {});
}

TEST_P(Split, KeepsTheDiagonalOfADiffusiveFieldsTerm) {
  SaddlePoint system = stokes(3);
  system.a = shifted(graph_laplacian({system.a.height(), 6}), 0.01);
  system.c = scaled(system.b * transposed(system.b), 0.01);  // the fields are then told by their signs
  const HostMatrix diagonal = diagonal_matrix(diagonal_of(system.term()));
  expect_block_elimination(system, scaled(system.c + diagonal, -1), {}, {});
}

TEST_P(Split, TakesTheComplementThatIsAskedForOrGiven) {
  SaddlePoint system = stokes(3);
  system.c = identity(27);
  expect_block_elimination(system, scaled(system.c, -1), {}, {{"schur_complement", "none"}});
  expect_block_elimination(system, scaled(system.c + system.term(), -1), {}, {{"schur_complement", "product"}});
  const HostMatrix given = shifted(tridiagonal(27), 1);
  for (const double sign : {1, -1}) {
    expect_block_elimination(system, scaled(given, -1), {{{"schur_matrix", scaled(given, sign)}}}, {});
  }
}

TEST_P(Split, SolvesSaddlePointsWithNoOption) {
  SaddlePoint biot = stokes(9);
  biot.c = scaled(biot.b * transposed(biot.b), 1e-3);
  SaddlePoint scaled_fields = stokes(9);
  scaled_fields.a = scaled(scaled_fields.a, 1e3);
  for (const SaddlePoint& system : {darcy(9), stokes(9), biot, scaled_fields}) {
    const auto made = composite(system.whole(), {});
    EXPECT_EQ(option(made.get(), "preconditioner"), "split");
    expect_solves(made.get(), system.whole(), 40);
  }
}

TEST_P(Split, BearsAConstantPressureAsNullVector) {
  SaddlePoint closed = darcy(7);
  HostMatrix gradient = transposed(closed.b);
  for (HostRow& face : gradient.rows) face = face.size() == 2 ? face : HostRow();
  closed.b = transposed(gradient);
  expect_solves(composite(closed.whole(), {}).get(), closed.whole(), 30);
}

TEST_P(Split, IsAdditiveAndDefiniteUnderMinres) {
  const HostMatrix a = stokes(8).whole();
  for (const Settings& settings : {Settings{{"krylov", "minres"}}, Settings{{"split", "additive"}}}) {
    const auto made = composite(a, {}, settings);
    EXPECT_EQ(option(made.get(), "split"), "additive");
    EXPECT_EQ(option(made.get(), "krylov"), "minres");
    expect_symmetric_and_definite(made.get(), a.height());
    expect_solves(made.get(), a, 90);
  }
}

// With the exact complement, M A has three eigenvalues.
TEST_P(Split, MinresEndsAfterAsManyStepsAsThereAreEigenvalues) {
  const HostMatrix a = darcy(3).whole();
  expect_solves(composite(a, {}, {{"krylov", "minres"}, {"field1.preconditioner", "ldlt"}}).get(), a, 3);
}

TEST_P(Split, OfThreeFieldsHasATransposeAndFollowsARefresh) {
  block = 3;
  const HostMatrix a = shifted(graph_laplacian({600, 6, false}), 0.5);
  for (const char* form : {"additive", "triangular", "schur"}) {
    const Settings settings = {{"preconditioner", "split"}, {"unknowns_per_node", "3"}, {"split", form}};
    const auto made = composite(a, {}, settings);
    expect_exact_transpose(made.get(), 600);
    expect_solves(made.get(), a, 70);
    expect_follows_refresh(a, {}, settings);
  }
}

TEST_P(Split, NamesWhatDoesNotFit) {
  Numbers with_gap(100);
  with_gap[7] = 2;
  const Settings split = {{"preconditioner", "split"}};
  expect_refused(laplacian(10), {{}, {{"components", {with_gap}}}}, split, "field1 has no unknown");
  expect_refused(laplacian(10), {}, split, "a split needs two fields");
  expect_refused(darcy(3).whole(), {{{"schur_matrix", identity(26)}}}, {}, "'schur_matrix' has 26 rows");
  expect_refused(darcy(3).whole(), {}, {{"schur_complement", "none"}}, "in the part 'field1'");
}

}  // namespace
}  // namespace cairn::api
