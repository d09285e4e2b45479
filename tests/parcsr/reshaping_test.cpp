#include "parcsr/products/reshaping.hpp"

#include "tests/support/contexts.hpp"
#include "tests/support/cube_mesh.hpp"

namespace cairn {
namespace {

class Reshaping : public OnEachBackend {
 protected:
  const HostMatrix a = random_matrix(90, 90, 0, 40, 1);
};
CAIRN_ON_EACH_BACKEND(Reshaping);

TEST_P(Reshaping, CutsOutABlockExactly) {
  HostMatrix spread{std::vector<HostRow>(90), 30};
  for (Count k = 0; k < 30; ++k) spread.rows[3 * k + 1][k] = 1;
  for (const Deal how : all_deals) {
    const JoinedCsr whole = scatter_joined(context(), a, how);
    std::vector<Index> labels(whole.local.rows);
    for (const Index row : Range{0, whole.local.rows}) labels[row] = static_cast<Index>((whole.rows.first() + row) % 3);
    const Selection chosen = select(context(), whole.rows, upload(context(), labels), 1);
    EXPECT_EQ(gather(context(), columns_of(context(), rows_of(context(), whole, chosen), chosen)),
              transposed(spread) * a * spread);
  }
}

TEST_P(Reshaping, AddsADiagonalWhereThereIsNone) {
  const Numbers diagonal = random_vector(90, 2);
  const JoinedCsr whole = scatter_joined(context(), a, Deal::growing);
  EXPECT_EQ(gather(context(), plus_diagonal(context(), whole, upload(context(), local_part(diagonal, whole.rows)))),
            a + diagonal_matrix(diagonal));
}

TEST_P(Reshaping, DealsNumbersAnew) {
  const Numbers numbers = random_vector(90, 3);
  for (const Deal how : all_deals) {
    const Partition to = deal(ranks(), 90, how);
    const Array<double> given = upload(context(), local_part(numbers, deal(ranks(), 90, Deal::growing)));
    EXPECT_EQ(download(context(), dealt_anew(context(), given, to.local_size())), local_part(numbers, to));
  }
}

}  // namespace
}  // namespace cairn
