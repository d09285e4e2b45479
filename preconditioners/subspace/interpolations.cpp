#include "preconditioners/subspace/interpolations.hpp"

#include "device/numbers.hpp"
#include "parcsr/filter.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/vector.hpp"
#include "preconditioners/inputs_kernels.hpp"
#include "preconditioners/subspace/interpolations_kernels.hpp"

namespace cairn {
namespace {

double largest_entry(Context& context, const JoinedCsr& compact) {
  return finite_magnitude(context, compact.local.values.slice(0, compact.local.nonzeros), "an input");
}

JoinedCsr share_among_vertices(Context& context, const JoinedCsr& corners, const Array<double>& vectors,
                               int dimensions) {
  const double largest = finite_magnitude(context, vectors, "the mesh");
  if (largest == 0) throw Error(Status::invalid_input, "the input 'vertices' puts all vertices in one place");
  const Csr& from = corners.local;
  const Csr local = Csr::with_offsets(context, checked_index(Count{from.width} * dimensions, "nodal unknowns"),
                                      checked_index(Count{from.nonzeros} * dimensions, "entries of an interpolation"),
                                      Array<Index>(context, from.rows + 1));
  launch(context, from.rows + 1,
         ShareAmongVertices{from.view(), from.rows, dimensions, vectors, power_of_two(-exponent_of(largest)),
                            local.view()});
  const Array<GlobalIndex> ghosts(context, corners.column_map.size() * dimensions);
  launch(context, static_cast<Index>(ghosts.size()), InterleaveGhosts{corners.column_map, dimensions, ghosts});
  return {corners.rows, Partition(context.ranks(), Count{corners.columns.local_size()} * dimensions), local, ghosts};
}

}  // namespace

JoinedCsr edge_interpolation(Context& context, const JoinedCsr& gradient, const TallMatrix& vertices) {
  const JoinedCsr edges = filter(context, gradient, IsNotZero{});
  const Index rows = edges.local.rows, nodes = edges.columns.local_size();
  const FirstIndex broken = reduce(context, rows, FindBrokenEdge{edges.local.view()});
  context.ranks().together([&] {
    if (!broken.found()) return;
    throw Error(Status::invalid_input, "row ", edges.rows.first() + broken.index,
                " (counting from 0) of the input 'gradient' is not the difference of two vertices; keep the columns of "
                "boundary vertices, or for elements of higher order give the input 'edge_interpolation'");
  });
  MatrixOperator difference(context, split(context, edges), Provider::cairn);
  const Array<double> coordinate(context, nodes), tangents(context, Count{rows} * vertices.columns);
  for (const int axis : Range{0, vertices.columns}) {
    launch(context, nodes, CopyStrided{vertices.values + axis, vertices.columns, coordinate, 1});
    difference.apply(coordinate, tangents + Count{axis} * rows);
  }
  return share_among_vertices(context, edges, tangents, vertices.columns);
}

// The curl of (0, 0, y) is (1, 0, 0), so its flux through a face is the first component of the normal; and so on.
JoinedCsr face_interpolation(Context& context, const JoinedCsr& curl, const JoinedCsr& gradient,
                             const JoinedCsr& on_edges, const TallMatrix& vertices) {
  if (vertices.columns != 3) {
    throw Error(Status::invalid_input, "with a curl, the input 'vertices' needs 3 dimensions, not ", vertices.columns);
  }
  const JoinedCsr faces = filter(context, curl, IsNotZero{}), edges = filter(context, gradient, IsNotZero{});
  JoinedCsr corners = multiply(context, faces, edges);
  corners.local = compacted(context, corners.local);
  if (largest_entry(context, corners) > 1e-10 * largest_entry(context, faces) * largest_entry(context, edges)) {
    throw Error(Status::invalid_input,
                "the input 'curl' times the input 'gradient' is not zero; keep the columns of "
                "boundary edges, and give both the same edges with the same directions");
  }
  MatrixOperator circulation(context, split(context, faces), Provider::cairn);
  MatrixOperator along_edges(context, split(context, on_edges), Provider::cairn);
  const Index rows = faces.local.rows, nodes = edges.columns.local_size();
  const Array<double> field(context, Count{nodes} * 3), on_each_edge(context, edges.local.rows);
  const Array<double> normals(context, Count{rows} * 3);
  for (const int axis : Range{0, 3}) {
    launch(context, nodes, FillLinearField{vertices.values, (axis + 1) % 3, (axis + 2) % 3, field});
    along_edges.apply(field, on_each_edge);
    circulation.apply(on_each_edge, normals + Count{axis} * rows);
  }
  return share_among_vertices(context, corners, normals, 3);
}

}  // namespace cairn
