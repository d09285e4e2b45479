#include "parcsr/assembly/value_plan.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "parcsr/assembly/loan.hpp"
#include "parcsr/assembly/value_plan_kernels.hpp"

namespace cairn {
namespace {

template <class T>
Array<T> pick_entries(Context& context, const Continued<T>& from, const Array<Index>& sources) {
  Array<T> picked(context, sources.size());
  launch(context, static_cast<Index>(sources.size()), PickEntries<T>{from, sources, picked});
  return picked;
}

}  // namespace

ValuePlan ValuePlan::in_global_order(const ParCsr& matrix) {
  ValuePlan plan;
  plan.count = local_nonzeros(matrix);
  return plan;
}

template <class T>
Array<T> ValuePlan::exchange(Context& context, const Array<T>& own) const {
  if (!route) return {};
  Array<T> leaving, incoming;
  context.ranks().together([&] {
    leaving = pick_entries<T>(context, {own, count, nullptr}, outgoing);
    incoming = Array<T>(context, route->incoming());
  });
  route->send(context, leaving.data(), incoming.data());
  return incoming;
}

template <class T>
Array<T> ValuePlan::pick(Context& context, const Array<T>& own, const Array<T>& incoming) const {
  return sources ? pick_entries<T>(context, {own, count, incoming}, *sources) : own;
}

template Array<GlobalIndex> ValuePlan::exchange(Context&, const Array<GlobalIndex>&) const;
template Array<GlobalIndex> ValuePlan::pick(Context&, const Array<GlobalIndex>&, const Array<GlobalIndex>&) const;

Array<double> ValuePlan::ordered_values(Context& context, const CallerValues& given) const {
  Array<double> own;
  context.ranks().together([&] {
    const Index in_offd = given.offd_values ? offd_count : 0;
    if (sources && in_offd == 0) {
      own = readable_reals(context, given.values, count, "values");
      return;
    }
    own = Array<double>(context, count);
    copy_reals(context, given.values, own.slice(0, count - in_offd), "values");
    if (in_offd > 0) copy_reals(context, *given.offd_values, own.slice(count - in_offd, in_offd), "offd.values");
  });
  const Array<double> incoming = exchange(context, own);

  Array<double> ordered;
  context.ranks().together([&] {
    if (sources && !first_terms.empty()) {
      const auto entries = static_cast<Index>(first_terms.size() - 1);
      ordered = Array<double>(context, entries);
      launch(context, entries, AddTerms{{own, count, incoming}, *sources, first_terms, ordered});
    } else {
      ordered = pick(context, own, incoming);
    }
  });
  return ordered;
}

ParCsr ValuePlan::with_new_values(Context& context, const ParCsr& matrix, const CallerValues& given) const {
  const Array<double> ordered = ordered_values(context, given);
  ParCsr changed;
  context.ranks().together([&] {
    if (lent) {
      changed = with_joined_values(context, matrix, ordered);
      return;
    }
    require_finite(context, matrix, ordered, base);
    changed = with_values(context, matrix, ordered);
  });
  return changed;
}

void require_finite(Context& context, const ParCsr& pattern, const Array<double>& values, int base) {
  const FirstIndex bad = reduce(context, static_cast<Index>(values.size()), FindNotFiniteValue{values});
  if (!bad.found()) return;
  const GlobalCsr global = to_global_order(context, pattern);
  const std::vector<GlobalIndex> offsets = download(context, global.offsets);
  const Count row = std::upper_bound(offsets.begin(), offsets.end(), bad.index) - offsets.begin() - 1;
  throw Error(Status::invalid_input, "the matrix is not finite: it has ", read_back(context, values.data() + bad.index),
              " in row ", pattern.rows.first() + row + base, ", column ",
              read_back(context, global.columns.data() + bad.index) + base, " (counting from ", base, ")");
}

}  // namespace cairn
