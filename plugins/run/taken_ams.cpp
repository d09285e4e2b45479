#include "plugins/run/taken_ams.hpp"

#include <utility>

namespace cairn::takeover {
namespace {

using namespace plugin;

bool has_callers_interpolation(const hypre_AMSData& ams) { return ams.Pi != nullptr && ams.owns_Pi == 0; }

}  // namespace

// Elements of higher order come with interpolations, and their vertices do not describe them.
bool TakenAms::suits(const hypre_AMSData& ams) {
  const bool has_vertices = ams.x != nullptr && ams.y != nullptr && (ams.dim == 2 || ams.z != nullptr);
  const bool has_mesh = has_callers_interpolation(ams) || (has_vertices && ams.Pi == nullptr && ams.Pix == nullptr);
  return ams.maxit == 1 && ams.tol == 0 && ams.dim >= 2 && ams.G != nullptr && has_mesh && ams.beta_is_zero == 0 &&
         ams.interior_nodes == nullptr;
}

TakenAms::TakenAms(hypre_AMSData* ams, hypre_ParCSRMatrix* a, Context context, const Settings& settings)
    : Taken(a, std::move(context), settings), ams_(ams) {
  pass_on("gradient", ams->G);
  if (has_callers_interpolation(*ams)) {
    pass_on("edge_interpolation", ams->Pi);
  } else {
    const HYPRE_Int vertices = hypre_ParCSRMatrixNumCols(ams->G);
    std::vector<Values> axes;
    together(cairn.ranks(), [&] {
      for (hypre_ParVector* axis : {ams->x, ams->y, ams->z}) {
        if (axes.size() < static_cast<std::size_t>(ams->dim)) axes.push_back(entries(axis, "of vertices", vertices));
      }
    });
    cairn.set_vertices(axes, vertices);
  }
  set_up_first(a);
}

void TakenAms::pass_on(const char* name, hypre_ParCSRMatrix* matrix) {
  Rows rows;
  together(cairn.ranks(), [&] { rows = read_rows_of_any_shape(matrix, cairn.ranks()); });
  cairn.set_input(name, rows);
}

void TakenAms::solve(const System& system, bool /*transposed*/) {
  if (ams_->maxit != 1 || ams_->tol != 0) refuse("AMS was set up as a preconditioner, and then asked to iterate");
  ams_->num_iterations = 1;
  if (is_zero(system.x, cairn.ranks())) return cycle(system.b, system.x, false);
  const OwnedVector residual = vector_like(system.b), correction = vector_like(system.x);
  form_residual(system, false, residual.get());
  cycle(residual.get(), correction.get(), false);
  hypre_ParVectorAxpy(1, correction.get(), system.x);
}

}  // namespace cairn::takeover
