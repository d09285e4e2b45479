#include "parcsr/builder/changes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/exchange/route.hpp"
#include "utilities/agreement.hpp"

namespace cairn::building {
namespace {

// Below this, launches and waits cost more than a copy on the host.
constexpr Index few_runs = 4096;
constexpr std::size_t most_noted_terms = 1 << 20;

// Calls visit(row, first term, end of terms) for each run in host memory.
template <class Visit>
void each_run(const RunsView& runs, const Visit& visit) {
  Count end = 0;
  for (Index run = 0; run < runs.count; ++run) {
    const Count first = runs.starts != nullptr ? runs.starts[run] : end;
    end = first + runs.length(run);
    visit(runs.row(run), first, end);
  }
}

std::vector<Index> offsets_of(const std::vector<Index>& lengths) {
  checked_index(std::accumulate(lengths.begin(), lengths.end(), Count{0}), "entries from other ranks");
  std::vector<Index> offsets(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
  return offsets;
}

}  // namespace

Partition partition_in_32_bits(const Communicator& ranks, Count local_size, GlobalIndex origin, const char* what) {
  ranks.together([&] { checked_size(local_size, what); });
  require_agreement(ranks, origin, "the origin");
  const Partition partition(ranks, local_size, origin);
  constexpr Count most = std::numeric_limits<Index>::max();
  if (partition.all().end - 1 > most || partition.global_size() > most) {
    throw Error(Status::too_large, what, " ", origin, " to ", partition.all().end - 1,
                " do not fit a builder's 32 bits");
  }
  return partition;
}

Changes::Changes(const Partition& rows, std::optional<IndexRange> columns)
    : rows_(rows),
      bounds_{rows.own(), rows.all(), columns.value_or(IndexRange{0, 1})},
      has_columns_(columns.has_value()) {}

bool Changes::is_sound(Update update, const RunsView& given, const double* values) const {
  bool sound = given.count >= 0 && values != nullptr && (given.columns != nullptr) == has_columns_;
  each_run(given, [&](GlobalIndex row, Count first, Count end) {
    sound = sound && 0 <= first && first <= end && end < std::numeric_limits<Index>::max();
    if (!sound || first == end || (update == Update::set && !bounds_.own_rows.holds(row))) return;
    const auto fits = [&](Index column) { return bounds_.columns.holds(column); };
    sound = bounds_.rows.holds(row) && (!has_columns_ || std::all_of(given.columns + first, given.columns + end, fits));
  });
  return sound;
}

std::optional<Index> Changes::try_to_note(Context& context, Update update, const RunsView& given, const double* values,
                                          Memory memory) {
  RunsView runs = given;
  runs.first_row = bounds_.own_rows.first;
  const bool on_host = memory == Memory::host || context.backend() == Backend::host;
  if (!on_host || runs.count > few_runs || !is_sound(update, runs, values)) return std::nullopt;
  if (own_.values.size() >= most_noted_terms) flush(context, Whose::own);
  if (foreign_.values.size() >= most_noted_terms) flush(context, Whose::foreign);

  // With room for all, the call cannot fail halfway.
  Count terms = 0;
  bool leaves = false;
  each_run(runs, [&](GlobalIndex row, Count first, Count end) {
    terms += end - first;
    leaves = leaves || !bounds_.own_rows.holds(row);
  });
  if (terms > static_cast<Count>(most_noted_terms)) return std::nullopt;
  own_.reserve_more(runs.count, terms);
  if (leaves) foreign_.reserve_more(runs.count, terms);

  Index skipped = 0;
  each_run(runs, [&](GlobalIndex row, Count first, Count end) {
    if (first == end) return;
    const bool owned = bounds_.own_rows.holds(row);
    if (!owned && update == Update::set) {
      ++skipped;
      return;
    }
    Queue& queue = owned ? own_ : foreign_;
    queue.rows.push_back(static_cast<Index>(row));
    queue.lengths.push_back(static_cast<Index>(end - first));
    queue.adds.push_back(update == Update::add ? 1 : 0);
    if (has_columns_) queue.columns.insert(queue.columns.end(), runs.columns + first, runs.columns + end);
    queue.values.insert(queue.values.end(), values + first, values + end);
  });
  return skipped;
}

void Changes::Queue::reserve_more(Count runs, Count terms) {
  const auto reserve = [](auto& list, std::size_t more) {
    if (list.size() + more > list.capacity()) list.reserve(2 * list.size() + more);
  };
  reserve(rows, runs), reserve(lengths, runs), reserve(adds, runs), reserve(columns, terms), reserve(values, terms);
}

void Changes::flush(Context& context, Whose whose) {
  Queue& queue = whose == Whose::own ? own_ : foreign_;
  if (queue.rows.empty()) return;
  const auto count = static_cast<Index>(queue.rows.size());
  const Index* const columns = has_columns_ ? queue.columns.data() : nullptr;
  const Runs runs(context, bounds_, {count, queue.rows.data(), queue.lengths.data(), nullptr, columns, 0}, Memory::host,
                  has_columns_);
  queue.log.append(context, runs, whose, readable(context, queue.values.data(), runs.extent(), Memory::host),
                   Update::set, readable(context, queue.adds.data(), count, Memory::host));
  queue.rows.clear(), queue.lengths.clear(), queue.adds.clear(), queue.columns.clear(), queue.values.clear();
}

Index Changes::put(Context& context, Update update, const Runs& given, const double* values) {
  flush(context, Whose::own);
  flush(context, Whose::foreign);
  Log foreign = foreign_.log;
  if (update == Update::add) {
    given.refuse_rows_outside();
    foreign.append(context, given, Whose::foreign, values, update);
  }
  own_.log.append(context, given, Whose::own, values, update);
  foreign_.log = foreign;
  return update == Update::set ? static_cast<Index>(given.survey().foreign.runs) : 0;
}

const Log& Changes::own(Context& context) {
  flush(context, Whose::own);
  return own_.log;
}

void Changes::deliver(Context& context) {
  const Communicator& ranks = context.ranks();
  flush(context, Whose::own);
  flush(context, Whose::foreign);
  own_ = {own_.log};  // frees the host's room
  const Log& waiting = foreign_.log;
  if (!ranks.any(waiting.runs > 0)) return;

  const Index count = waiting.runs;
  const Array<Index> order = waiting.order_by_row(context, bounds_.rows);
  const Array<Index> rows(context, count), lengths(context, count), starts(context, count);
  launch(context, count, ListRuns{{waiting.view(), count, order}, rows, lengths, starts});
  Log leaving;
  leaving.append(context, {context, bounds_, {count, rows, lengths, starts, waiting.columns, 0}, Memory::device, true},
                 Whose::foreign, waiting.values, Update::add);

  const std::vector<Index> destinations = download(context, rows);
  const Route for_runs(ranks, rows_.segments(ranks, {destinations.begin(), destinations.end()}));
  const Array<Index> their_rows = for_runs.send(context, rows), their_lengths = for_runs.send(context, lengths);
  const Route for_terms =
      for_runs.for_entries(offsets_of(download(context, lengths)), offsets_of(download(context, their_lengths)));
  const Array<Index> their_columns = for_terms.send(context, leaving.columns);
  const Array<double> their_values = for_terms.send(context, leaving.values);

  const RunsView theirs{for_runs.incoming(), their_rows, their_lengths, nullptr, their_columns, 0};
  Log own = own_.log;
  own.append(context, {context, bounds_, theirs, Memory::device, true}, Whose::own, their_values, Update::add);
  ranks.meet();
  own_.log = own;
  foreign_ = {};
}

}  // namespace cairn::building
