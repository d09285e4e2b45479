// Subspace correction and auxiliary spaces, against the same steps with dense solves.
#include "tests/api/composite_fixture.hpp"
#include "tests/support/discretisations.hpp"

namespace cairn::api {
namespace {

using Correction = std::function<Numbers(const Numbers&)>;

Numbers there_and_back(const HostMatrix& a, const std::vector<Correction>& steps, const Numbers& r) {
  Numbers z(r.size());
  for (const Correction& step : steps) z = z + step(r - a * z);
  for (auto step = steps.rbegin() + 1; step != steps.rend(); ++step) z = z + (*step)(r - a * z);
  return z;
}

Correction jacobi(const HostMatrix& a) {
  return [inverse = inverse_diagonal(a)](const Numbers& r) { return inverse * r; };
}

Correction within(const HostMatrix& p, const Correction& inner) {
  return [=](const Numbers& r) { return p * inner(transposed(p) * r); };
}

HostMatrix projected(const HostMatrix& a, const HostMatrix& p) { return transposed(p) * a * p; }

NamedInputs of_faces(const CubeMesh& mesh) {
  NamedInputs inputs = of_edges(mesh);
  inputs.matrices["curl"] = mesh.curl;
  return inputs;
}

HostMatrix maxwell(const CubeMesh& mesh, double mass = 0.01) { return shifted(gram(mesh.curl), mass); }
HostMatrix h_div(const CubeMesh& mesh) { return shifted(gram(mesh.divergence), 0.01); }

HostMatrix linear_interpolation(Count coarse) {
  HostMatrix p{std::vector<HostRow>(2 * coarse + 1), coarse};
  for (Count j = 0; j < coarse; ++j) {
    p.rows[2 * j][j] = p.rows[2 * j + 2][j] = 0.5;
    p.rows[2 * j + 1][j] = 1;
  }
  return p;
}

class Subspaces : public CompositeTest {};
CAIRN_API_SUITE(Subspaces, each_backend());

TEST_P(Subspaces, TheCallersOwnIsCorrectedBetweenTwoSmoothings) {
  const HostMatrix a = tridiagonal(41), p = linear_interpolation(20);
  const Numbers r = random_vector(41, 1);
  const auto exactly = [&](const Numbers& coarse) { return dense_solution(projected(a, p), coarse); };
  const Settings plain = {{"smoothing.preconditioner", "jacobi"}, {"coarse.preconditioner", "ldlt"}};
  expect_near(cycle(composite(a, {{{"subspace", p}}}, plain).get(), r),
              there_and_back(a, {jacobi(a), within(p, exactly)}, r), 1e-11);

  const HostMatrix longer = tridiagonal(2001);
  const NamedInputs inputs{{{"subspace", linear_interpolation(1000)}}};
  const auto made = composite(longer, inputs);
  EXPECT_EQ(option(made.get(), "preconditioner"), "subspace");
  EXPECT_EQ(option(made.get(), "krylov"), "cg");
  expect_symmetric_and_definite(made.get(), 2001);
  expect_solves(made.get(), longer, 12);
  expect_follows_refresh(longer, inputs);
}

TEST_P(Subspaces, HaveATransposeWhereAIsNotSymmetric) {
  const HostMatrix a = shifted(graph_laplacian({401, 4, false}), 0.1);
  expect_exact_transpose(composite(a, {{{"subspace", linear_interpolation(200)}}}).get(), 401);
}

TEST_P(Subspaces, OfEdgesAreGradientsAndNodalFields) {
  const CubeMesh mesh(3);
  const HostMatrix a = maxwell(mesh, 0.3), g = mesh.gradient, pi = mesh.to_edges;
  const Numbers r = random_vector(a.height(), 1);
  const Numbers expected =
      there_and_back(a, {jacobi(a), within(g, jacobi(projected(a, g))), within(pi, jacobi(projected(a, pi)))}, r);
  const Settings plain = {{"smoothing.preconditioner", "jacobi"},
                          {"gradient.preconditioner", "jacobi"},
                          {"nodal.preconditioner", "jacobi"}};
  expect_near(cycle(composite(a, of_edges(mesh), plain).get(), r), expected, 1e-11);
  expect_near(cycle(composite(a, {{{"gradient", g}, {"edge_interpolation", pi}}}, plain).get(), r), expected, 1e-11);
}

TEST_P(Subspaces, OfFacesAreCurlsAndNodalFields) {
  const CubeMesh mesh(3);
  const HostMatrix a = h_div(mesh), on_edges = projected(a, mesh.curl);
  const Numbers r = random_vector(a.height(), 1);
  const auto of_curls = [&](const Numbers& rest) {
    return there_and_back(on_edges,
                          {jacobi(on_edges), within(mesh.to_edges, jacobi(projected(on_edges, mesh.to_edges)))}, rest);
  };
  const Numbers expected = there_and_back(
      a, {jacobi(a), within(mesh.curl, of_curls), within(mesh.to_faces, jacobi(projected(a, mesh.to_faces)))}, r);
  const Settings plain = {{"smoothing.preconditioner", "jacobi"},
                          {"nodal.preconditioner", "jacobi"},
                          {"curl.smoothing.preconditioner", "jacobi"},
                          {"curl.nodal.preconditioner", "jacobi"}};
  expect_near(cycle(composite(a, of_faces(mesh), plain).get(), r), expected, 1e-9);
  const NamedInputs own{
      {{"curl", mesh.curl}, {"edge_interpolation", mesh.to_edges}, {"face_interpolation", mesh.to_faces}}};
  expect_near(cycle(composite(a, own, plain).get(), r), expected, 1e-9);
}

TEST_P(Subspaces, AuxiliaryOnesAreSymmetricAndTakeFewIterations) {
  const CubeMesh mesh(8);
  for (const auto& [a, inputs] : {std::pair{maxwell(mesh), of_edges(mesh)}, {h_div(mesh), of_faces(mesh)}}) {
    const auto made = composite(a, inputs);
    EXPECT_EQ(option(made.get(), "preconditioner"), "auxiliary_space");
    EXPECT_EQ(option(made.get(), "krylov"), "cg");
    expect_symmetric_and_definite(made.get(), a.height());
    expect_solves(made.get(), a, 15);
    expect_follows_refresh(a, inputs);
  }
}

TEST_P(Subspaces, BearJumpsAndRegionsWithoutMass) {
  const CubeMesh mesh(8);
  const auto magnitudes = [](HostMatrix matrix) {
    for (HostRow& row : matrix.rows) {
      for (auto& entry : row) entry.second = 1;
    }
    return transposed(matrix);
  };
  // Two slabs of cells, and a cell apart from them. Faces and edges take the sums over their cells.
  const auto on_faces = [&](double inside, double outside) {
    Numbers cells(512, outside);
    for (Count k = 0; k < 512; ++k) cells[k] = k / 64 == 1 || k / 64 == 3 || k == 420 ? inside : outside;
    return magnitudes(mesh.divergence) * cells;
  };
  const HostMatrix stiffness = transposed(mesh.curl) * diagonal_matrix(on_faces(1e-3, 1.1)) * mesh.curl;
  for (const double mass_outside : {1e-6, 0.0}) {
    const HostMatrix a = stiffness + diagonal_matrix(magnitudes(mesh.curl) * on_faces(0.01, mass_outside));
    expect_solves(composite(a, of_edges(mesh)).get(), a, 25);
  }
  expect_solves(composite(stiffness, of_edges(mesh)).get(), stiffness, 25);
}

TEST_P(Subspaces, NameAnInputThatDoesNotFit) {
  const CubeMesh mesh(2), other(3);
  const HostMatrix a = maxwell(mesh);
  expect_refused(a, of_edges(other), {},
                 "the input 'gradient' has 144 rows, but needs one for each of the 54 unknowns");
  expect_refused(a, {of_edges(mesh).matrices}, {}, "needs the input 'vertices'");
  expect_refused(a, {of_edges(mesh).matrices, of_edges(other).vectors}, {}, "the input 'vertices' has 64 rows");
  expect_refused(a, {}, {{"preconditioner", "subspace"}}, "needs the input 'subspace'");
  NamedInputs cut = of_edges(mesh);
  cut.matrices["gradient"].rows[5].erase(cut.matrices["gradient"].rows[5].begin());
  expect_refused(a, cut, {}, "row 5 (counting from 0) of the input 'gradient'");
  NamedInputs turned = of_faces(mesh);
  turned.matrices["curl"].rows[3].begin()->second *= -1;
  expect_refused(h_div(mesh), turned, {}, "'curl' times the input 'gradient' is not zero");
}

TEST_P(Subspaces, AreAdvisedForACurlCurlMatrixWithoutThem) {
  const HostMatrix a = maxwell(CubeMesh(6), 1e-4);
  Numbers x(a.height());
  const auto plain = solver(matrix(a).get(), {{"max_iterations", "10"}});
  expect_failure(solve(plain.get(), random_vector(a.height(), 1), x), CAIRN_NOT_CONVERGED,
                 "give the inputs gradient and vertices");
}

}  // namespace
}  // namespace cairn::api
