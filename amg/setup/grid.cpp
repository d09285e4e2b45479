#include "amg/setup/grid.hpp"

#include <array>

#include "parcsr/operations.hpp"

namespace cairn {
namespace {

// Rounding in assembly leaves a symmetric matrix far below this.
constexpr double symmetry_tolerance = 1e-13;

Grid unstudied(Context& context, const JoinedCsr& a) {
  const Index rows = a.local.rows;
  return {a, Halo(context, a.columns, a.column_map), {context, rows}, {context, rows}, {context, rows}};
}

Shape study_shape(const JoinedCsr& a) { return lanes_for(a.local.mean_length(), 8); }

}  // namespace

Grid make_grid(Context& context, const JoinedCsr& a) {
  Grid grid = unstudied(context, a);
  launch(context, grid.rows(), StudyRows{a.local.view(), grid.facts()}, study_shape(a));
  return grid;
}

std::pair<Grid, Character> survey_grid(Context& context, const JoinedCsr& a) {
  const Communicator& ranks = context.ranks();
  const Grid grid = unstudied(context, a);
  const SurveyRows kernel{{a.local.view(), grid.facts()}, numbering(a.columns, a.column_map)};
  const Survey survey = reduce(context, grid.rows(), kernel, study_shape(a));
  ranks.together([&] {
    if (survey.zero_diagonal.found()) {
      throw Error(Status::invalid_input, "the diagonal entry of row ", a.rows.first() + survey.zero_diagonal.index,
                  " (counting from 0) is zero or missing; AMG needs a nonzero diagonal");
    }
  });

  std::array sums{survey.skew, survey.skew_scale, survey.agreeing_share, survey.deficit};
  std::array largest{survey.diagonal.value, survey.inverse_diagonal.value, survey.magnitude_over_diagonal.value,
                     survey.positive ? 1.0 : 0.0, survey.negative ? 1.0 : 0.0};
  ranks.all_reduce(sums.data(), sums.size(), Communicator::Reduction::sum);
  ranks.all_reduce(largest.data(), largest.size(), Communicator::Reduction::max);
  const auto [skew, skew_scale, agreeing_share, deficit] = sums;
  const auto [diagonal, inverse_diagonal, imbalance, positive, negative] = largest;
  const auto rows = static_cast<double>(a.rows.global_size());
  return {grid,
          Character{std::abs(skew) <= symmetry_tolerance * skew_scale, a.rows.global_size(), agreeing_share / rows,
                    diagonal, 1 / inverse_diagonal, imbalance, deficit / rows, positive > 0 && negative > 0}};
}

Grid transposed(Context& context, const Grid& grid) { return make_grid(context, transpose(context, grid.a)); }

Leaks mean_leaks(Context& context, const Grid& grid) {
  const Grid by_columns = transposed(context, grid);
  const Leaks own = reduce(context, grid.rows(), MeasureLeaks{grid.facts(), by_columns.facts()});
  const auto rows = static_cast<double>(grid.a.rows.global_size());
  return {context.ranks().sum(own.of_rows) / rows, context.ranks().sum(own.of_columns) / rows};
}

}  // namespace cairn
