// Block ILU(0) against a dense factorisation, and its levels.
#include "sparse/ilu/ilu.hpp"

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/numbers.hpp"

namespace cairn {
namespace {

// Scalar elimination on the pattern of whole blocks gives the same product as block elimination. The result holds L
// below its diagonal, and D (I + U) from there on.
HostMatrix reference_factors(const HostMatrix& a, int block) {
  HostMatrix lu{std::vector<HostRow>(a.rows.size()), a.height()};
  for (Count i = 0; i < a.height(); ++i) {
    for (const auto& [j, value] : a.rows[i]) {
      if (j >= a.height()) continue;
      for (int k = 0; k < block * block; ++k) lu.rows[i - i % block + k / block][j - j % block + k % block] += 0;
      lu.rows[i][j] = value;
    }
  }
  for (Count i = 0; i < a.height(); ++i) {
    for (auto& [k, factor] : lu.rows[i]) {
      if (k >= i) break;
      factor /= lu.rows[k].at(k);
      for (const auto& [j, value] : lu.rows[k]) {
        if (j > k && lu.rows[i].count(j) != 0) lu.rows[i][j] -= factor * value;
      }
    }
  }
  return lu;
}

Numbers reference_solution(const HostMatrix& a, int block, Numbers x) {
  const HostMatrix lu = reference_factors(a, block);
  for (Count i = 0; i < lu.height(); ++i) {
    for (const auto& [j, value] : lu.rows[i]) x[i] -= j < i ? value * x[j] : 0;
  }
  for (Count i = lu.height() - 1; i >= 0; --i) {
    for (const auto& [j, value] : lu.rows[i]) x[i] -= j > i ? value * x[j] : 0;
    x[i] /= lu.rows[i].at(i);
  }
  return x;
}

class IncompleteLu : public OnEachBackend {
 protected:
  template <class Real = double>
  Numbers solved(const HostMatrix& a, const IluSettings& settings, const Numbers& r) {
    const Array<Real> z = upload(context(), std::vector<Real>(r.begin(), r.end()));
    Ilu<Real>(context(), to_csr(context(), a, 1), settings).solve(context(), z, z);
    const std::vector<Real> result = download(context(), z);
    return {result.begin(), result.end()};
  }
};
CAIRN_ON_EACH_BACKEND(IncompleteLu);

TEST_P(IncompleteLu, MatchesTheReferenceAndLeavesGhostsOut) {
  for (const auto& [block, longest] : {std::pair{1, 4}, {1, 30}, {2, 3}, {3, 2}, {3, 9}, {5, 2}}) {
    SCOPED_TRACE(concatenate("block ", block, ", rows of up to ", longest));
    const HostMatrix a = shifted(random_matrix(60, 70, 0, longest, block), longest);
    const Numbers r = random_vector(60, 1);
    const Numbers expected = reference_solution(a, block, r);
    expect_near(solved(a, {block}, r), expected, 1e-13);
    expect_near(solved<float>(a, {block, 0, 4}, r), scaled(expected, 0.25), 1e-5);
  }
}

TEST_P(IncompleteLu, MixesWideAndNarrowLevels) {
  // A chain leads into many rows at once, which lead into a chain.
  HostMatrix a = shifted(tridiagonal(1340), 1);
  for (Count i = 20; i < 1320; ++i) {
    a.rows[i] = {{19, -1}, {i, 3}, {1320, -1}};
    a.rows[19][i] = a.rows[1320][i] = -1e-3;
  }
  for (const HostMatrix& matrix : {a, laplacian(on_gpu() ? 400 : 12)}) {
    const Numbers r = random_vector(matrix.height(), 2);
    expect_near(solved(matrix, {}, r), reference_solution(matrix, 1, r), 1e-12);
  }
}

TEST_P(IncompleteLu, SolvesALongChainExactly) {
  const HostMatrix a = shifted(tridiagonal(GetParam().backend == Backend::emulator ? 300 : 100000), 0.5);
  const Numbers x = random_vector(a.height(), 3);
  for (const int block : {1, 2}) expect_near(solved(a, {block}, a * x), x, 1e-13);
}

TEST_P(IncompleteLu, JacobiIterationsApproachTheExactSolve) {
  const HostMatrix a = laplacian(6);
  const Numbers r = random_vector(36, 4);
  for (const int block : {1, 3}) {
    const Numbers exact = reference_solution(a, block, r);
    double former = norm(exact);
    for (const int iterations : {1, 2, 3}) {
      const double error = norm(solved(a, {block, iterations}, r) - exact);
      EXPECT_LT(error, 0.7 * former);
      former = error;
    }
    expect_near(solved(a, {block, 10}, r), exact, 1e-13);  // there are 11 levels at most
  }
}

TEST_P(IncompleteLu, IsSymmetricForASymmetricMatrix) {
  const HostMatrix a = shifted(graph_laplacian({48, 6}), 0.1);
  const Numbers x = random_vector(48, 5);
  const Numbers y = random_vector(48, 6);
  for (const IluSettings& settings : {IluSettings{1, 0}, {1, 1}, {3, 0}, {3, 2}}) {
    EXPECT_NEAR(dot(solved(a, settings, x), y), dot(x, solved(a, settings, y)), 1e-12);
  }
}

TEST_P(IncompleteLu, AddsItsSolutionInAGraph) {
  const HostMatrix a = laplacian(6);
  const Numbers r = random_vector(36, 7);
  for (const int iterations : {0, 1, 2, 3}) {
    const Ilu<double> ilu(context(), to_csr(context(), a), {2, iterations});
    const Array<double> given = upload(context(), r);
    const Array<double> x = upload(context(), ones(36));
    const std::function<void()> work = [&] { ilu.add_solution(context(), given, 0.25, x); };
    const auto replay = context().runtime().record(work);
    replay();
    replay();
    expect_near(download(context(), x), ones(36) + scaled(solved(a, {2, iterations}, r), 0.5), 1e-14);
  }
}

TEST_P(IncompleteLu, PivotsWithinABlockWhateverTheUnits) {
  const HostMatrix a{{{{1, 2}, {2, 1e-15}}, {{0, 3e-14}, {1, 1}}, {{0, 1e-5}, {3, 4e9}}, {{1, 1}, {2, 1e-14}, {3, 1}}},
                     4};
  const Numbers x = solved(a, {2}, a * Numbers{1e14, 2, 3e14, 4});
  expect_near({x[0] / 1e14, x[1], x[2] / 1e14, x[3]}, {1, 2, 3, 4}, 1e-13);
}

TEST_P(IncompleteLu, PerturbsAPivotThatVanishes) {
  HostMatrix singular = tridiagonal(20);
  singular.rows[0][0] = singular.rows[19][19] = 1;
  const Numbers r = singular * random_vector(20, 8);
  for (const int block : {1, 2}) expect_near(singular * solved(singular, {block}, r), r, 1e-12);
  expect_near(solved({{{{1, 4}}, {}}, 2}, {}, {8, 1}), {1, 1}, 1e-15);
}

TEST_P(IncompleteLu, NamesTheRowThatOverflows) {
  HostMatrix a = identity(4);
  a.rows[2][2] = 1e-60;
  expect_error(Status::invalid_input, "row 102", [&] { solved<float>(a, {1, 0, 1, 100}, ones(4)); });
  expect_error(Status::invalid_input, "blocks of 3", [&] { solved(a, {3}, ones(4)); });
  EXPECT_EQ(solved({{}, 0}, {3}, {}), Numbers());
}

}  // namespace
}  // namespace cairn
