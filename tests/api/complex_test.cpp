// Complex systems in their real form.
#include "tests/api/composite_fixture.hpp"
#include "tests/support/discretisations.hpp"

namespace cairn::api {
namespace {

class Complex : public CompositeTest {
 protected:
  Owned<cairn_matrix> complex_matrix(const HostMatrix& real, const HostMatrix& imaginary) {
    block = 1;
    cairn_matrix* made = nullptr;
    EXPECT_SUCCESS(cairn_matrix_create_complex(matrix(real).get(), matrix(imaginary).get(), &made));
    block = 2;
    return Owned<cairn_matrix>(made);
  }

  static HostMatrix interleaved(const HostMatrix& in_blocks) {
    const Count half = in_blocks.height() / 2;
    HostMatrix order = zero_matrix(2 * half);
    for (Count k = 0; k < 2 * half; ++k) order.rows[k][k % 2 * half + k / 2] = 1;
    return order * in_blocks * transposed(order);
  }
  static HostMatrix real_form(const HostMatrix& a, const HostMatrix& b) {
    return interleaved(blocks(a, scaled(b, -1), b, a));
  }
};
CAIRN_API_SUITE(Complex, each_backend());

TEST_P(Complex, HasARealFormAndABlockPreconditioner) {
  const HostMatrix a = laplacian(6), b = diagonal_matrix(random_scales(36, 2, 1));
  const Numbers r = random_vector(72, 1);
  for (const double sign : {1, -1}) {
    const auto stored = complex_matrix(a, scaled(b, sign));
    EXPECT_EQ(entries(stored.get()), real_form(a, scaled(b, sign)));
    EXPECT_EQ(size_of(stored.get(), "complex"), 1);
    const auto made = composite(stored.get(), {}, {{"real.preconditioner", "ldlt"}});
    const HostMatrix inverted = interleaved(blocks(a, scaled(b, -sign), scaled(b, sign), a + scaled(b, 2)));
    expect_near(cycle(made.get(), r), dense_solution(inverted, r), 1e-11);
  }
  block = 1;
  cairn_matrix* none = nullptr;
  expect_invalid(cairn_matrix_create_complex(matrix(a).get(), matrix(identity(5)).get(), &none),
                 "differ in their sizes");
}

TEST_P(Complex, HasATransposeAndFollowsARefresh) {
  block = 2;
  const HostMatrix a = real_form(shifted(graph_laplacian({300, 4, false}), 0.1), scaled(identity(300), -0.5));
  expect_exact_transpose(composite(a, {}).get(), 600);
  expect_follows_refresh(a, {});
}

TEST_P(Complex, EddyCurrentsTakeFewIterationsAtAnyFrequency) {
  const CubeMesh mesh(6);
  const HostMatrix stiffness = gram(mesh.curl);
  for (const double frequency : {1e-4, 1e-1, 1e2}) {
    const HostMatrix losses = scaled(identity(stiffness.height()), frequency);
    const auto stored = complex_matrix(stiffness, losses);
    block = 1;
    const auto made = composite(stored.get(), of_edges(mesh));
    EXPECT_EQ(option(made.get(), "real.preconditioner"), "auxiliary_space");
    block = 2;
    expect_solves(made.get(), real_form(stiffness, losses), 20);
  }
}

TEST_P(Complex, LeavesAHermitianMatrixToAmg) {
  HostMatrix twist = zero_matrix(100);
  twist.rows[3][4] = 0.1;
  twist.rows[4][3] = -0.1;
  EXPECT_EQ(option(composite(complex_matrix(laplacian(10), twist).get(), {}).get(), "preconditioner"), "amg");
}

}  // namespace
}  // namespace cairn::api
