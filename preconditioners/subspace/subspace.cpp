// Two-level correction in the caller's own coarse space, such as linear elements within those of a higher order.
#include "preconditioners/subspace/correction.hpp"

namespace cairn {
namespace {

class Subspace final : public SubspaceCorrection {
 public:
  explicit Subspace(const PreconditionerRequest& request)
      : SubspaceCorrection(request, smoothing_for(request.options), {plan_for(request)}) {}

  std::string advice(const Options& /*used*/) const override {
    return "check that the subspace holds the smooth functions, or try smoothing.sweeps=5";
  }

 private:
  static OptionValues smoothing_for(const Options& options) {
    // The smoother alone must treat all that the subspace lacks, and a sweep costs far less than an iteration.
    return {{"preconditioner", "smoother"},
            {"unknowns_per_node", options.get("unknowns_per_node")},
            {"sweeps", std::to_string(options.sweeps.value_or(3))}};
  }

  static SpacePlan plan_for(const PreconditionerRequest& request) {
    return {{"coarse", "column of the subspace"},
            matrix_input(request.context, request.inputs, "subspace", request.matrix.rows, "unknowns")};
  }
};

}  // namespace

const PreconditionerMethod subspace_preconditioner = PreconditionerMethod::of<Subspace>("smoothing coarse");

}  // namespace cairn
