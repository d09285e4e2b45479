#include "sparse/row_builder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "utilities/tuning.hpp"

namespace cairn {
namespace {

constexpr Index sample_row_slots = 512, sample_inner_slots = 2048;
constexpr Index fewest_samples = 16, most_samples = 2048;

// No more than a row of `width` columns can use.
Index table_slots(double wanted, Index width) {
  if (width == 0) return 0;
  return checked_index(divide_up(static_cast<Count>(std::ceil(std::min(wanted, 2.0 * width))), Count{4}) * 4,
                       "slots of a row's table");
}

// Half empty for a typical row, and wide enough for the longest in the sample unless that is an outlier.
Index fitting_slots(double mean, Index longest, Index width) {
  return table_slots(std::clamp(tuning("TOP", 1.2) * longest, tuning("LOAD", 2) * mean, 4 * mean) + 1, width);
}

class RowBuilder {
 public:
  RowBuilder(Context& context, const RowPlan& plan, const RowLaunch& build)
      : context_(context), plan_(plan), build_(build) {}

  Csr run() {
    const double estimate = measure_sample();
    const bool limited = plan_.rule.max_entries > 0;
    Count capacity = limited ? Count{plan_.rows} * plan_.rule.max_entries : static_cast<Count>(estimate);
    // An estimate past the limit proves nothing, so the entries are counted first.
    if (!limited && capacity > std::numeric_limits<Index>::max() / 2) capacity = 0;
    while (true) {
      Csr matrix = Csr::with_room(context_, plan_.rows, plan_.width, checked_index(capacity, "entries of a product"));
      const Count nonzeros = fill(matrix);
      if (nonzeros <= capacity) {
        matrix.nonzeros = static_cast<Index>(nonzeros);
        return matrix;
      }
      capacity = nonzeros;
    }
  }

 private:
  RowCensus build(Index count, RowChoice rows, TableSizes sizes, const RowOutput& output) const {
    int lanes = plan_.lanes;
    if (lanes == 0) {
      // Lanes in proportion to the scratch keep the device full; a few rows get more, to finish sooner.
      lanes = 8;
      const double each = count * Count{32} < context_.limits().resident_threads ? 2 : tuning("SLOTS_EACH", 12);
      while (lanes < 256 && lanes * each < sizes.inner) lanes *= 2;
    }
    const RowCensus census = build_(count, rows, sizes, output, {lanes, output.scratch_bytes() + sizes.bytes()});
    if (tuning("TRACE", 0) != 0)
      std::fprintf(stderr, "  rows %d lanes %d slots %d/%d mean %.1f/%.1f longest %d/%d over %d\n", count, lanes, sizes.row,
                   sizes.inner, 1.0 * census.nonzeros / count, 1.0 * census.inner_entries / count, census.longest,
                   census.longest_inner, census.overflowed);
    return census;
  }

  TableSizes grown(TableSizes sizes) const {
    return {table_slots(4.0 * sizes.row, plan_.width), table_slots(4.0 * sizes.inner, plan_.inner_width)};
  }

  // Sets the table sizes and returns a generous estimate of the nonzeros.
  double measure_sample() {
    const Index samples = std::min(plan_.rows, std::clamp(plan_.rows / 32, fewest_samples, most_samples));
    const RowChoice choice{nullptr, plan_.rows / samples};
    TableSizes sizes{table_slots(sample_row_slots, plan_.width), table_slots(sample_inner_slots, plan_.inner_width)};
    RowCensus census = build(samples, choice, sizes, {});
    while (2 * census.overflowed > samples) census = build(samples, choice, sizes = grown(sizes), {});

    const double measured = samples - census.overflowed;
    const double mean = static_cast<double>(census.nonzeros) / measured;
    sizes_ = {fitting_slots(mean, census.longest, plan_.width),
              fitting_slots(static_cast<double>(census.inner_entries) / measured, census.longest_inner,
                            plan_.inner_width)};
    return (1.03 + 1.5 / std::sqrt(measured)) * mean * plan_.rows + sizes_.row;
  }

  // Returns the nonzeros, whether or not there was room for them.
  Count fill(const Csr& matrix) const {
    const Array<Count> counters = zeros<Count>(context_, 2);
    Count nonzeros = 0;
    Array<Index> waiting;
    TableSizes sizes = sizes_;
    for (Index count = plan_.rows; count > 0; sizes = grown(sizes)) {
      const Array<Index> overflowed(context_, count);
      if (!waiting.empty()) set_zero(context_, counters.slice(1, 1));
      const RowOutput output{matrix.view(), plan_.rule, plan_.order,        matrix.columns.size(),
                             counters,      overflowed, counters.data() + 1};
      const RowCensus census = build(count, {waiting}, sizes, output);
      nonzeros += census.nonzeros;
      count = census.overflowed;
      waiting = overflowed;
    }
    return nonzeros;
  }

  Context& context_;
  const RowPlan& plan_;
  const RowLaunch& build_;
  TableSizes sizes_;
};

}  // namespace

Csr build_rows_with(Context& context, const RowPlan& plan, const RowLaunch& build) {
  if (plan.rows == 0 || plan.width == 0) return Csr::empty(context, plan.rows, plan.width);
  return RowBuilder(context, plan, build).run();
}

}  // namespace cairn
