#include "amg/defaults/survey.hpp"

#include <array>
#include <cmath>

#include "amg/defaults/survey_kernels.hpp"
#include "sparse/rows/long_rows.hpp"

namespace cairn {
namespace {

void require_few_zero_diagonals(const Communicator& ranks, const Partition& rows, const Survey& survey, Count zeros) {
  if (zeros * rows_for_each_zero_diagonal <= rows.global_size()) return;
  ranks.together([&] {
    if (!survey.zero_diagonal.found()) return;
    throw Error(Status::invalid_input, "the diagonal entry of row ", rows.first() + survey.zero_diagonal.index,
                " (counting from 0) is zero or missing, as in ", zeros, " of the ", rows.global_size(),
                " rows; AMG bears that in one row of ", rows_for_each_zero_diagonal,
                " at most; a saddle point problem needs preconditioner=split");
  });
}

}  // namespace

std::pair<Grid, MatrixProperties> survey_grid(Context& context, const JoinedCsr& a) {
  const Communicator& ranks = context.ranks();
  const auto rows = static_cast<double>(a.rows.global_size());
  const double entries = std::max(1.0, static_cast<double>(ranks.sum(Count{a.local.nonzeros})));
  const Grid grid = unstudied_grid(context, a);
  const SurveyRows kernel{{a.local.view(), grid.facts()},
                          numbering(a.columns, a.column_map),
                          static_cast<Index>(std::max(48.0, 8 * entries / rows))};
  // A row's leader has much to do alone, so few lanes share one.
  const Survey survey = reduce_rows(context, a.local, kernel, lanes_for(a.local.mean_length(), 16));

  std::array sums{survey.skew.sum, survey.skew.scale, survey.positive_share, survey.deficit};
  std::array<Count, 10> counts{survey.coupled,
                               survey.octaves,
                               survey.square_octaves,
                               survey.small_diagonals,
                               survey.hubs,
                               survey.hubs_entries,
                               survey.zero_diagonals,
                               survey.positive ? 1 : 0,
                               survey.negative ? 1 : 0,
                               survey.anchored ? 1 : 0};
  std::array largest{survey.diagonal.value, survey.inverse_diagonal.value, survey.magnitude_over_diagonal.value};
  ranks.all_reduce(sums.data(), sums.size(), Communicator::Reduction::sum);
  ranks.all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
  ranks.all_reduce(largest.data(), largest.size(), Communicator::Reduction::max);
  const auto [skew, skew_scale, positive_share, deficit] = sums;
  const auto [coupled, octaves, square_octaves, small_diagonals, hubs, hubs_entries, zeros, positive, negative,
              anchored] = counts;
  const auto [diagonal, inverse_diagonal, imbalance] = largest;
  require_few_zero_diagonals(ranks, a.rows, survey, zeros);

  const auto mean = [count = static_cast<double>(std::max<Count>(coupled, 1))](auto sum) {
    return static_cast<double>(sum) / count;
  };
  MatrixProperties properties{Skew{skew, skew_scale}.vanishes(),
                              a.rows.global_size(),
                              mean(positive_share),
                              diagonal,
                              1 / inverse_diagonal,
                              imbalance,
                              mean(small_diagonals)};
  properties.spread = std::sqrt(std::max(0.0, mean(square_octaves) - mean(octaves) * mean(octaves)));
  properties.deficit = mean(deficit);
  properties.mixed_signs = positive > 0 && negative > 0;
  properties.positive_diagonal = negative == 0;
  properties.closed = anchored == 0 && coupled > 0 && zeros == 0;
  properties.hubs = hubs;
  properties.hubs_share_of_entries = static_cast<double>(hubs_entries) / entries;
  properties.has_constraints = zeros > 0;
  return {grid, properties};
}

SumDefects mean_sum_defects(Context& context, const Grid& grid) {
  const Grid by_columns = transposed(context, grid);
  const SumDefects own = reduce(context, grid.rows(), MeasureSumDefects{grid.facts(), by_columns.facts()});
  const auto rows = static_cast<double>(grid.a.rows.global_size());
  return {context.ranks().sum(own.of_rows) / rows, context.ranks().sum(own.of_columns) / rows};
}

}  // namespace cairn
