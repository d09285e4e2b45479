#include "sparse/product/row_builder.hpp"

#include <algorithm>
#include <cmath>

namespace cairn {
namespace {

constexpr TableSizes generous_sizes{256, 1024};
constexpr Index longest_list = 48;
constexpr Index fewest_samples = 64, most_samples = 2048;

bool is_prime(Index number) {
  for (Index divisor = 2; divisor <= number / divisor; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return true;
}

// No more than a row of `width` columns can use.
Index table_slots(double wanted, Index width) {
  if (width == 0) return 0;
  Index slots = checked_index(static_cast<Count>(std::clamp(wanted, 2.0, 3.0 * width)), "slots of a row's table");
  while (!is_prime(slots)) ++slots;
  return slots;
}

// Two thirds empty for a typical row, and wide enough for the longest in the sample unless that is an outlier.
double hash_slots(double mean, Index longest) { return std::clamp(1.25 * longest, 3 * mean, 5 * mean) + 1; }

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
    capacity += capacity / plan_.rows * plan_.spare_rows;
    if (limited()) capacity = Count{plan_.rows} * plan_.rule.max_entries;
    // An estimate past the limit proves nothing, so the entries are counted first.
    if (!limited() && capacity > std::numeric_limits<Index>::max() / 2) capacity = 0;
    while (true) {
      Csr matrix = with_room(checked_index(capacity, "entries of a product"));
      const Count nonzeros = fill(matrix, layout);
      if (nonzeros <= capacity) {
        matrix.nonzeros = static_cast<Index>(nonzeros);
        if (!limited() && plan_.spare_rows == 0) {
          matrix.columns.trim(context_, nonzeros);
          matrix.values.trim(context_, nonzeros);
        }
        return matrix;
      }
      capacity = nonzeros;
    }
  }

 private:
  bool limited() const { return plan_.rule.max_entries > 0; }
  Csr with_room(Index capacity) const {
    const bool in_fours = plan_.rule.max_entries == 4;
    if (in_fours && plan_.form == EntryForm::packed) return Csr::with_packed_fours(context_, plan_.rows, plan_.width);
    Csr matrix = Csr::with_room(context_, plan_.rows, plan_.width, capacity, plan_.form);
    matrix.in_fours = in_fours;
    return matrix;
  }
  // How many lanes each of `count` rows can have for nothing.
  double idle_lanes(Index count) const { return static_cast<double>(context_.limits().resident_threads) / count; }
  bool worth_sampling() const { return idle_lanes(plan_.rows) < (limited() ? 4 : 32); }

  TableSizes within_width(double row, double inner) const {
    return {table_slots(row, plan_.width), table_slots(inner, plan_.inner_width),
            row < plan_.width || inner < plan_.inner_width};
  }
  TableSizes grown(TableSizes sizes) const { return within_width(4.0 * sizes.row, 4.0 * sizes.inner); }

  // Lanes in proportion to the scratch keep the device full; a few rows get more, to finish sooner.
  Layout in_groups(Index count, TableSizes sizes) const {
    constexpr int most_slots_each = 12, fewest_slots_each = 4, most_lanes = 256;
    const Index slots = larger(sizes.row, sizes.inner);
    const double wanted =
        std::clamp(idle_lanes(count) / 2, 1.0 * slots / most_slots_each, 1.0 * slots / fewest_slots_each);
    int lanes = larger(plan_.lanes, 4);
    while (lanes < most_lanes && lanes < wanted) lanes *= 2;
    return {sizes, lanes};
  }

  RowCensus build(RowChoice rows, Layout layout, const RowOutput& output) const {
    const std::size_t spare_bytes = table_bytes(output.spare_slots(layout.lanes > 1));
    return build_(rows, layout.sizes, output, {layout.lanes, spare_bytes + layout.sizes.bytes()});
  }

  std::pair<Layout, Count> guess() const {
    const TableSizes sizes =
        within_width(limited() ? generous_sizes.row / 4 : generous_sizes.row, generous_sizes.inner);
    return {in_groups(plan_.rows, sizes), Count{plan_.rows} * smaller(plan_.width, sizes.row / 2)};
  }

  // Also returns a generous estimate of the nonzeros.
  std::pair<Layout, Count> measure_sample() const {
    const Index samples = std::min(plan_.rows, std::clamp(plan_.rows / 32, fewest_samples, most_samples));
    const RowChoice choice{samples, nullptr, plan_.rows / samples};
    TableSizes sizes = within_width(generous_sizes.row, generous_sizes.inner);
    RowCensus census = build(choice, in_groups(samples, sizes), {});
    while (16 * census.overflowed > samples) {
      sizes = grown(sizes);
      census = build(choice, in_groups(samples, sizes), {});
    }

    const double measured = samples - census.overflowed;
    const double mean = static_cast<double>(census.nonzeros) / measured;
    // Rows that overflowed are long, and uneven ones make the mean unsure. Too little room would double the work.
    const double long_share = 2.0 * census.longest * census.overflowed / samples;
    const double doubt = std::max(1.5 * mean, 2.5 * std::sqrt(mean * (census.longest - mean))) / std::sqrt(measured);
    const auto estimate = static_cast<Count>((1.03 * mean + long_share + doubt) * plan_.rows) + sizes.row;
    const Index list = in_whole_quads(census.longest + 1);
    if (plan_.inner_width == 0 && list <= longest_list && idle_lanes(plan_.rows) < 4) return {{{list, 0}, 1}, estimate};
    const double inner_mean = static_cast<double>(census.inner_entries) / measured;
    return {in_groups(plan_.rows,
                      within_width(hash_slots(mean, census.longest), hash_slots(inner_mean, census.longest_inner))),
            estimate};
  }

  // Returns the nonzeros, whether or not there was room for them.
  Count fill(const Csr& matrix, Layout layout) const {
    const Array<Count> counters = zeros<Count>(context_, 2);
    Count nonzeros = 0;
    Array<Index> waiting;
    for (Index count = plan_.rows;;) {
      const Array<Index> overflowed(context_, count);
      const RowOutput output{matrix,   plan_.rule, plan_.order,         matrix.values.size(),
                             counters, overflowed, counters.data() + 1, plan_.losses};
      const RowCensus census = build({count, waiting}, layout, output);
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
