// Small matrices that every rank holds whole, and their way to and from distributed ones. Nothing here runs a kernel,
// so these can be the reference for any.
#pragma once

#include <map>
#include <ostream>
#include <vector>

#include "parcsr/par_csr.hpp"

namespace cairn {

using HostRow = std::map<GlobalIndex, double>;

struct HostMatrix {
  std::vector<HostRow> rows;
  Count width = 0;

  Count height() const { return static_cast<Count>(rows.size()); }
  Count nonzeros() const;
  bool operator==(const HostMatrix& other) const { return width == other.width && rows == other.rows; }
};

std::ostream& operator<<(std::ostream& stream, const HostMatrix& matrix);

HostMatrix identity(Count size);
// (-1, 2, -1).
HostMatrix tridiagonal(Count size);
// The 5-point Dirichlet Laplacian on side x side points.
HostMatrix laplacian(Count side);
// Rows of `shortest` to `longest` entries between -1 and 1.
HostMatrix random_matrix(Count height, Count width, int shortest, int longest, unsigned seed);
// A zero-sum matrix on a graph in which each point is coupled to about `neighbours` others nearby.
// Couplings are between -1 and -0.02, but for a `positive` share of them, which are small and have the other sign.
// Unless it is symmetric, each coupling goes one way.
struct RandomGraph {
  Count size;
  int neighbours;
  bool symmetric = true;
  double positive = 0;
};
HostMatrix graph_laplacian(const RandomGraph& graph);
std::vector<double> random_vector(Count size, unsigned seed);

HostMatrix scaled(HostMatrix matrix, double factor);
HostMatrix shifted(HostMatrix matrix, double addition_to_diagonal);
HostMatrix transposed(const HostMatrix& matrix);
HostMatrix operator*(const HostMatrix& left, const HostMatrix& right);
std::vector<double> operator*(const HostMatrix& matrix, const std::vector<double>& x);

// Fails the test unless the patterns are the same, and each value is within `tolerance` of the expected one, relative
// to the largest of its row.
void expect_near(const HostMatrix& actual, const HostMatrix& expected, double tolerance);

// How indices are dealt to ranks: to all alike, more to each next one, to the first and the last, or to the middle one.
enum class Deal { even, growing, outer_ranks, middle_rank };
inline const std::vector<Deal> all_deals = {Deal::even, Deal::growing, Deal::outer_ranks, Deal::middle_rank};

// Collective. Deals whole blocks. Any other partition is Partition(ranks, local_size).
Partition deal(const Communicator& ranks, Count size, Deal how = Deal::even, int block = 1);
// Collective. Rank r owns the indices from bounds[r] up to bounds[r + 1].
std::vector<GlobalIndex> bounds_of(const Communicator& ranks, const Partition& partition);

// With `gap` unused places after each row, the result is not compact.
Csr to_csr(Context& context, const HostMatrix& matrix, Index gap = 0);
// Fails the test if the columns of a row do not ascend, or `nonzeros` is wrong.
HostMatrix to_host(Context& context, const Csr& matrix);

JoinedCsr scatter_joined(Context& context, const HostMatrix& matrix, const Partition& rows, const Partition& columns,
                         Index gap = 0);
ParCsr scatter(Context& context, const HostMatrix& matrix, const Partition& rows, const Partition& columns);
// Collective. Rows and columns are dealt alike.
JoinedCsr scatter_joined(Context& context, const HostMatrix& matrix, Deal how = Deal::even);
ParCsr scatter(Context& context, const HostMatrix& matrix, Deal how = Deal::even);

// Collective. Each fails the test if the matrix breaks a promise of its form.
HostMatrix gather(Context& context, const JoinedCsr& matrix);
HostMatrix gather(Context& context, const ParCsr& matrix);
// Collective. Puts the ranks' rows one after another.
HostMatrix gather(const Communicator& ranks, const HostMatrix& local_rows);

std::vector<double> local_part(const std::vector<double>& vector, const Partition& partition);
// Collective.
std::vector<double> gather(const Communicator& ranks, const std::vector<double>& local);

// One rank's rows as a caller holds them.
struct CsrArrays {
  std::vector<GlobalIndex> offsets, columns;
  std::vector<double> values;
};
CsrArrays local_arrays(const HostMatrix& matrix, const Partition& rows, int base = 0);

}  // namespace cairn
