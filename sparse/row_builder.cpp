#include "sparse/row_builder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "utilities/tuning.hpp"

namespace cairn {
namespace {

constexpr TableSizes generous_sizes{256, 1024};
constexpr Index fewest_samples = 64, most_samples = 2048;

// No more than a row of `width` columns can use.
Index table_slots(double wanted, Index width) {
  if (width == 0) return 0;
  return checked_index(divide_up(static_cast<Count>(std::ceil(std::min(wanted, 2.0 * width))), Count{4}) * 4,
                       "slots of a row's table");
}

// Half empty for a typical row, and wide enough for the longest in the sample unless that is an outlier.
double hash_slots(double mean, Index longest) {
  return std::clamp(tuning("TOP", 1.2) * longest, tuning("LOAD", 2) * mean, 4 * mean) + 1;
}

struct Layout {
  TableSizes sizes;
  int lanes = 1;
};

class RowBuilder {
 public:
  RowBuilder(Context& context, const RowPlan& plan, const RowLaunch& build)
      : context_(context), plan_(plan), build_(build) {}

  Csr run() const {
    auto [layout, capacity] = worth_sampling() ? measure_sample() : guess();
    if (limited()) capacity = Count{plan_.rows} * plan_.rule.max_entries;
    // An estimate past the limit proves nothing, so the entries are counted first.
    if (!limited() && capacity > std::numeric_limits<Index>::max() / 2) capacity = 0;
    while (true) {
      Csr matrix = Csr::with_room(context_, plan_.rows, plan_.width, checked_index(capacity, "entries of a product"));
      const Count nonzeros = fill(matrix, layout);
      if (nonzeros <= capacity) {
        matrix.nonzeros = static_cast<Index>(nonzeros);
        return matrix;
      }
      capacity = nonzeros;
    }
  }

 private:
  bool limited() const { return plan_.rule.max_entries > 0; }
  // How many lanes each of `count` rows can have for nothing.
  double idle_lanes(Index count) const { return static_cast<double>(context_.limits().resident_threads) / count; }
  bool worth_sampling() const { return idle_lanes(plan_.rows) < (limited() ? 4 : 32); }

  TableSizes within_width(double row, double inner) const {
    return {table_slots(row, plan_.width), table_slots(inner, plan_.inner_width)};
  }
  TableSizes grown(TableSizes sizes) const { return within_width(4.0 * sizes.row, 4.0 * sizes.inner); }

  // Lanes in proportion to the scratch keep the device full; a few rows get more, to finish sooner.
  Layout in_groups(Index count, TableSizes sizes) const {
    const double each = tuning("SLOTS_EACH", 16);
    int lanes = larger(plan_.lanes, 4);
    while (lanes < 256 && (lanes * each < larger(sizes.row, sizes.inner) || (lanes < idle_lanes(count) / 2 && lanes * 4 < larger(sizes.row, sizes.inner)))) lanes *= 2;
    return {sizes, lanes};
  }

  RowCensus build(Index count, RowChoice rows, Layout layout, const RowOutput& output) const {
    const TableSizes sizes = layout.sizes;
    const std::size_t spare_bytes = table_bytes(output.spare_slots(layout.lanes > 1));
    const RowCensus census = build_(count, rows, sizes, output, {layout.lanes, spare_bytes + sizes.bytes()});
    if (tuning("TRACE", 0) != 0)
      std::fprintf(stderr, "  rows %d lanes %d slots %d/%d mean %.1f/%.1f longest %d/%d over %d\n", count, layout.lanes, sizes.row,
                   sizes.inner, 1.0 * census.nonzeros / count, 1.0 * census.inner_entries / count, census.longest,
                   census.longest_inner, census.overflowed);
    return census;
  }

  std::pair<Layout, Count> guess() const {
    const TableSizes sizes = within_width(limited() ? generous_sizes.row / 4 : generous_sizes.row, generous_sizes.inner);
    return {in_groups(plan_.rows, sizes), Count{plan_.rows} * smaller(plan_.width, sizes.row / 2)};
  }

  // Also returns a generous estimate of the nonzeros.
  std::pair<Layout, Count> measure_sample() const {
    const Index samples = std::min(plan_.rows, std::clamp(plan_.rows / 32, fewest_samples, most_samples));
    const RowChoice choice{nullptr, plan_.rows / samples};
    TableSizes sizes = within_width(generous_sizes.row, generous_sizes.inner);
    RowCensus census = build(samples, choice, in_groups(samples, sizes), {});
    while (16 * census.overflowed > samples) {
      sizes = grown(sizes);
      census = build(samples, choice, in_groups(samples, sizes), {});
    }

    const double measured = samples - census.overflowed;
    const double mean = static_cast<double>(census.nonzeros) / measured;
    const auto estimate = static_cast<Count>((1.03 + 1.5 / std::sqrt(measured)) * mean * plan_.rows) + sizes.row;
    const TableSizes list = within_width(census.longest + 1, 0);
    if (plan_.inner_width == 0 && list.row <= tuning("LIST", longest_list) && idle_lanes(plan_.rows) < tuning("IDLE", 2)) return {{list, 1}, estimate};
    const double inner_mean = static_cast<double>(census.inner_entries) / measured;
    return {in_groups(plan_.rows, within_width(hash_slots(mean, census.longest), hash_slots(inner_mean, census.longest_inner))),
            estimate};
  }

  // Returns the nonzeros, whether or not there was room for them.
  Count fill(const Csr& matrix, Layout layout) const {
    const Array<Count> counters = zeros<Count>(context_, 2);
    Count nonzeros = 0;
    Array<Index> waiting;
    for (Index count = plan_.rows;;) {
      const Array<Index> overflowed(context_, count);
      const RowOutput output{matrix.view(), plan_.rule, plan_.order,        matrix.columns.size(),
                             counters,      overflowed, counters.data() + 1};
      const RowCensus census = build(count, {waiting}, layout, output);
      nonzeros += census.nonzeros;
      count = census.overflowed;
      if (count == 0) return nonzeros;
      waiting = overflowed;
      layout = in_groups(count, grown(layout.sizes));
      set_zero(context_, counters.slice(1, 1));
    }
  }

  Context& context_;
  const RowPlan& plan_;
  const RowLaunch& build_;
};

}  // namespace

Csr build_rows_with(Context& context, const RowPlan& plan, const RowLaunch& build) {
  if (plan.rows == 0 || plan.width == 0) return Csr::empty(context, plan.rows, plan.width);
  return RowBuilder(context, plan, build).run();
}

}  // namespace cairn
