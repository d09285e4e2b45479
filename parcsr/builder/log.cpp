#include "parcsr/builder/log.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "device/scan.hpp"

namespace cairn::building {
namespace {

// The first call gets no more than it needs, since a matrix may keep the array.
template <class T>
void make_room(Context& context, Array<T>& array, Count used, Count needed) {
  if (needed <= array.size()) return;
  const Array<T> roomier(context, std::max(needed, 2 * array.size()));
  copy(context, array.data(), std::min(used, array.size()), roomier.data());
  array = roomier;
}

}  // namespace

void Log::append(Context& context, const Runs& given, Whose whose, const double* given_values, Update update,
                 const std::uint8_t* each_adds) {
  const RunCounts taken = whose == Whose::own ? given.survey().own : given.survey().foreign;
  if (taken.runs == 0) return;
  const Index all_terms = checked_index(terms + taken.terms, "entries that wait for assembly");
  const auto all_runs = static_cast<Index>(runs + taken.runs);
  make_room(context, columns, terms, all_terms);
  make_room(context, values, terms, all_terms);
  make_room(context, offsets, runs + 1, all_runs + 1);
  make_room(context, rows, runs, all_runs);
  make_room(context, adds, runs, all_runs);

  const Index count = given.view().count;
  const RunFilter filter{for_kernels(given.bounds().own_rows), whose == Whose::foreign};
  Array<Index> runs_before, terms_before;
  if (taken.runs < count || !given.packed()) {
    runs_before = Array<Index>(context, count);
    terms_before = Array<Index>(context, count);
    launch(context, count, MeasureTakenRuns{given.view(), filter, runs_before, terms_before});
    exclusive_scan(context, runs_before, count);
    exclusive_scan(context, terms_before, count);
  }
  const AppendFindings found =
      reduce(context, count,
             AppendRuns{given.view(), filter, for_kernels(given.bounds().columns), given_values, each_adds,
                        update == Update::add, runs_before, terms_before, view(), runs, terms},
             lanes_for(static_cast<double>(taken.terms) / static_cast<double>(taken.runs), 2));
  given.refuse_column(found.stray_column);

  runs = all_runs;
  terms = all_terms;
  rows_ascend = rows_ascend && !given.survey().descent.found() && found.rows_descend.value == 0;
  columns_ascend = columns_ascend && found.columns_descend.value == 0;
  finite = finite && found.not_finite.value == 0;
}

Array<Index> Log::order_by_row(Context& context, IndexRange all_rows) const {
  if (rows_ascend) return {};
  const Array<std::uint64_t> keys(context, runs);
  Array<Index> order(context, runs);
  launch(context, runs, MakeRunKeys{rows, all_rows.first, keys, order});
  context.runtime().sort(context, keys, order, runs, bits_for(all_rows));
  return order;
}

}  // namespace cairn::building
