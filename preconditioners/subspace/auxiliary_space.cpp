// The auxiliary-space method of Hiptmair and Xu. A smoother leaves two kinds of error in H(curl): gradients, which the
// curl does not see, and smooth vector fields. Each is a nodal problem that AMG solves. In H(div), curls take the place
// of gradients, and their problem is one of H(curl) again, in which gradients have no energy.
#include "preconditioners/subspace/correction.hpp"
#include "preconditioners/subspace/interpolations.hpp"

namespace cairn {
namespace {

using Plans = std::vector<SpacePlan>;

// The edges of a mesh, with what the inputs say of them.
struct Edges {
  Edges(Context& context, const Inputs& inputs, const Partition& rows, const char* what) {
    const bool own_interpolation = inputs.has("edge_interpolation");
    if (inputs.has("gradient") || !own_interpolation) gradient = matrix_input(context, inputs, "gradient", rows, what);
    if (gradient && (inputs.has("vertices") || !own_interpolation)) {
      vertices = vectors_input(context, inputs, "vertices", gradient->columns, "columns of the gradient");
    }
    interpolation = own_interpolation ? matrix_input(context, inputs, "edge_interpolation", rows, what)
                                      : edge_interpolation(context, *gradient, vertices);
    const bool planar = gradient && interpolation.columns.global_size() == 2 * gradient->columns.global_size();
    dimensions = vertices.columns > 0 ? vertices.columns : (planar ? 2 : 3);
  }

  std::optional<JoinedCsr> gradient;
  TallMatrix vertices;
  JoinedCsr interpolation;
  int dimensions;
};

SpacePlan nodal_space(const JoinedCsr& interpolation, int dimensions, const char* input) {
  if (interpolation.columns.global_size() % dimensions != 0) {
    throw Error(Status::invalid_input, "the input '", input, "' has ", interpolation.columns.global_size(),
                " columns, which are not ", dimensions, " for each node");
  }
  const OptionValues options = {{"preconditioner", "amg"}, {"components", "separate"}};
  return {{"nodal", "component at a vertex", options}, interpolation, dimensions};
}

Plans plans_for_edges(const PreconditionerRequest& request) {
  const Edges edges(request.context, request.inputs, request.matrix.rows, "unknowns");
  Plans plans;
  if (edges.gradient) plans.push_back({{"gradient", "vertex", {{"preconditioner", "amg"}}}, *edges.gradient});
  plans.push_back(nodal_space(edges.interpolation, edges.dimensions, "edge_interpolation"));
  return plans;
}

Plans plans_for_faces(const PreconditionerRequest& request) {
  Context& context = request.context;
  const Inputs& inputs = request.inputs;
  const JoinedCsr curl = matrix_input(context, inputs, "curl", request.matrix.rows, "unknowns");
  const Edges edges(context, inputs, curl.columns, "columns of the curl");
  const JoinedCsr interpolation =
      inputs.has("face_interpolation") || inputs.has("edge_interpolation")
          ? matrix_input(context, inputs, "face_interpolation", request.matrix.rows, "unknowns")
          : face_interpolation(context, curl, *edges.gradient, edges.interpolation, edges.vertices);
  PartPlan of_curls{"curl", "edge", {{"preconditioner", "auxiliary_space"}}};
  of_curls.inputs.set("edge_interpolation", std::make_shared<const ParCsr>(split(context, edges.interpolation)));
  return {{of_curls, curl}, nodal_space(interpolation, 3, "face_interpolation")};
}

class AuxiliarySpace final : public SubspaceCorrection {
 public:
  explicit AuxiliarySpace(const PreconditionerRequest& request)
      : SubspaceCorrection(request, {{"preconditioner", "smoother"}}, plans_for(request)) {}

  std::string advice(const Options& /*used*/) const override {
    return "check that the inputs number the mesh as A does, that A is definite, and that b has no divergence where A "
           "has no mass term";
  }

 private:
  static Plans plans_for(const PreconditionerRequest& request) {
    const Phase phase(request.context.timers(), "interpolations");
    return request.inputs.has("curl") ? plans_for_faces(request) : plans_for_edges(request);
  }
};

}  // namespace

const PreconditionerMethod auxiliary_space_preconditioner =
    PreconditionerMethod::of<AuxiliarySpace>("smoothing gradient curl nodal");

}  // namespace cairn
