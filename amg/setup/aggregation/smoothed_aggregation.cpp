#include "amg/setup/aggregation/smoothed_aggregation.hpp"

#include "amg/setup/aggregation/aggregates.hpp"
#include "amg/setup/aggregation/blocks.hpp"
#include "amg/setup/aggregation/nodes.hpp"
#include "amg/setup/aggregation/smoothed_aggregation_kernels.hpp"

namespace cairn {
namespace {

class Aggregator {
 public:
  Aggregator(Context& context, const Grid& grid, const NearNullSpace& fine)
      : context_(context),
        grid_(grid),
        shape_{fine.rows_per_node, fine.vectors.columns},
        a_(with_whole_nodes(context, grid.a, shape_.height)),
        halo_(context, a_),
        blocks_(FullBlocks::filled(context, a_.local, {shape_.height, shape_.height})),
        weights_(context, grid.rows()),
        b_(context, fine.vectors.values.size()) {
    const auto entries = static_cast<double>(context.ranks().sum(Count{a_.local.nonzeros}));
    const double longest = 256 + 16 * entries / static_cast<double>(a_.rows.global_size());
    launch(context, grid.rows(),
           WeighUnknowns{a_.local.view(), grid.facts(), longest, shape_.width, fine.vectors.values, weights_, b_});
  }

  JoinedCsr graph() const {
    const Partition nodes(context_.ranks(), grid_.rows() / shape_.height, a_.rows.all().first / shape_.height);
    const Array<double> weights = halo_.with_ghosts(context_, weights_);
    Csr norms = blocks_.outline;
    norms.values = Array<double>(context_, norms.nonzeros);
    launch(context_, norms.rows, WeighBlocks{blocks_.layout(), weights, norms.values},
           lanes_for(norms.mean_length(), 1));
    return {nodes, nodes, norms, nodes_of(context_, a_.column_map, shape_.height)};
  }

  // The C_J of the owned aggregates.
  Array<double> factors(const JoinedCsr& members) const {
    const Csr& lists = members.local;
    const Array<double> b = Halo(context_, members).with_ghosts(context_, b_, shape_.size());
    const Array<double> q(context_, Count{lists.nonzeros} * shape_.size());
    Array<double> factors(context_, Count{lists.rows} * shape_.width * shape_.width);
    launch(context_, lists.rows, FactorAggregates{lists.view(), shape_.height, shape_.width, b, q, factors},
           lanes_for(lists.mean_length() * shape_.height, 4));
    return factors;
  }

  JoinedCsr interpolation(const Aggregates& aggregates, const Array<double>& own_factors) const {
    const JoinedCsr& nearby = aggregates.nearby;
    const Array<double> b = halo_.with_ghosts(context_, b_, shape_.width);
    const Array<double> factors =
        Halo(context_, nearby).with_ghosts(context_, own_factors, shape_.width * shape_.width);
    JoinedCsr p{a_.rows, {}, {}, indices_of(context_, nearby.column_map, shape_.width)};
    checked_index(b.size(), "numbers of the near-null space");
    FullBlocks blocks = FullBlocks::with_outline(context_, nearby.local, shape_);
    fill_tiles<MultiplyTentative>(context_, blocks.layout(), blocks.outline.nonzeros, blocks_.layout(), blocks.layout(),
                                  aggregates.of_node, b);
    launch(
        context_, grid_.rows(),
        SmoothTentative{grid_.facts(), aggregation_damping, aggregates.of_node, weights_, b, factors, blocks.layout()},
        lanes_for(blocks.outline.mean_length(), 1));
    // Rows that go between ranks need their columns.
    p.local = context_.ranks().alone() ? blocks.matrix : with_own_columns(context_, blocks.matrix);
    p.columns = Partition(context_.ranks(), nearby.columns.local_size() * shape_.width);
    drop_unused_ghosts(context_, p);
    return p;
  }

 private:
  Context& context_;
  const Grid& grid_;
  BlockShape shape_;
  JoinedCsr a_;
  Halo halo_;
  FullBlocks blocks_;
  Array<double> weights_, b_;
};

}  // namespace

Aggregation smoothed_aggregation(Context& context, const Grid& grid, const NearNullSpace& fine, double threshold,
                                 int level) {
  const Aggregator aggregator(context, grid, fine);
  const Aggregates aggregates = [&] {
    const Phase phase(context.timers(), "aggregation", level);
    return aggregate(context, aggregator.graph(), threshold);
  }();
  const Phase phase(context.timers(), "interpolation", level);
  const Array<double> factors = aggregator.factors(aggregates.members);
  const int vectors = fine.vectors.columns;
  return {aggregator.interpolation(aggregates, factors), {vectors, {vectors, factors}}};
}

void fill_zero_diagonals(Context& context, const Csr& coarse, double filling) {
  launch(context, coarse.rows, FillZeroDiagonals{coarse.view(), filling});
}

}  // namespace cairn
