#include "parcsr/operators/rank_ilu.hpp"

namespace cairn {

RankIlu::RankIlu(Context& context, const ParCsr& a, const Options& options) : Operator(context, a.diag.rows) {
  const Phase timed(context.timers(), "ilu factors");
  context.ranks().together([&] {
    if (rows() % options.unknowns_per_node != 0) {
      throw Error(Status::invalid_input, "unknowns_per_node=", options.unknowns_per_node, " does not divide the ",
                  rows(), " rows of rank ", context.ranks().rank(), ", but ILU needs each node on one rank");
    }
    factors_.emplace(context, a.diag,
                     IluSettings{options.unknowns_per_node, options.ilu_iterations, 1, a.rows.first()});
  });
}

Phase RankIlu::phase() const {
  return {context().timers(), "ilu solve", Phase::no_level, static_cast<double>(factors_->bytes())};
}

void RankIlu::apply(const double* r, double* z) {
  const Phase timed = phase();
  factors_->solve(context(), r, z);
}

void RankIlu::add(const double* r, double* z) {
  const Phase timed = phase();
  factors_->add_solution(context(), r, 1, z);
}

}  // namespace cairn
