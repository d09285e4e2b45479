#include "parcsr/operators/ldlt_operator.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include "parcsr/assembly/global_order.hpp"

namespace cairn {
namespace {

// Collective. The route by which all ranks that own rows get the whole of an array that is dealt as `items`.
Route route_to_all(const Communicator& ranks, const Partition& rows, const Partition& items) {
  const auto others = [&](const Partition& partition) {
    std::vector<Segment> runs = partition.owners(ranks, rows.local_size() > 0 ? partition.all() : IndexRange{});
    const auto is_own = [&](const Segment& run) { return run.rank == ranks.rank(); };
    runs.erase(std::remove_if(runs.begin(), runs.end(), is_own), runs.end());
    return runs;
  };
  std::vector<Segment> sends = others(rows);
  for (Segment& send : sends) send = {send.rank, 0, items.local_size()};
  if (items.local_size() == 0) sends.clear();
  return {sends, others(items)};
}

// Empty on a rank without rows.
template <class T>
std::vector<T> gather_whole(const Communicator& ranks, const Partition& rows, std::vector<T> own) {
  if (ranks.alone()) return own;
  const Partition items(ranks, static_cast<Index>(own.size()));
  if (items.global_size() > INT32_MAX - 1024) {
    throw Error(Status::too_large, "LDLT gathers the matrix, whose ", items.global_size(),
                " entries do not fit 32 bits");
  }
  const Route route = route_to_all(ranks, rows, items);
  if (rows.local_size() == 0) return {};
  std::vector<T> whole(items.global_size());
  ranks.exchange(own.data(), route.sends(), whole.data(), route.receives(), sizeof(T));
  std::copy(own.begin(), own.end(), whole.begin() + items.first());
  return whole;
}

ldlt::Matrix gather_whole(Context& context, const JoinedCsr& a) {
  std::vector<GlobalIndex> offsets;
  std::vector<GlobalIndex> columns;
  ldlt::Matrix whole;
  context.ranks().together([&] {
    const GlobalCsr own = to_global_order(context, split(context, a));
    offsets = download(context, own.offsets);
    columns = download(context, own.columns);
    whole.values = download(context, own.values);
  });
  std::vector<Index> lengths(a.local.rows);
  for (const Index row : Range{0, a.local.rows}) lengths[row] = static_cast<Index>(offsets[row + 1] - offsets[row]);
  lengths = gather_whole(context.ranks(), a.rows, std::move(lengths));
  whole.columns = gather_whole(context.ranks(), a.rows, std::vector<Index>(columns.begin(), columns.end()));
  whole.values = gather_whole(context.ranks(), a.rows, std::move(whole.values));
  std::partial_sum(lengths.begin(), lengths.end(), std::back_inserter(whole.offsets));
  return whole;
}

}  // namespace

LdltOperator::LdltOperator(Context& context, const JoinedCsr& a, ldlt::Flaws flaws, std::vector<unsigned char> free)
    : Operator(context, a.local.rows), partition_(a.rows), flaws_(flaws) {
  if (!(a.rows == a.columns)) {
    throw Error(Status::invalid_input, "LDLT needs a square matrix whose columns are dealt to ranks as its rows are; ",
                "this one has ", a.rows.global_size(), " rows and ", a.columns.global_size(), " columns");
  }
  route_ = route_to_all(context.ranks(), partition_, partition_);
  free.resize(rows(), 1);
  free_ = gather_whole(context.ranks(), partition_, std::move(free));
  refactor(a);
}

void LdltOperator::refactor(const JoinedCsr& a) {
  ldlt::Matrix whole = gather_whole(context(), a);
  context().ranks().together([&] {
    try {
      if (rows() > 0) factor(std::move(whole));
    } catch (const std::bad_alloc&) {
      throw Error(Status::out_of_memory, "out of host memory for the LDLT factor");
    }
  });
}

void LdltOperator::factor(ldlt::Matrix whole) {
  Timers& timers = context().timers();
  const auto tuning = ldlt::Tuning::suited_to(context().limits(), whole.rows());
  std::optional<ldlt::Structure> fresh;
  if (!(pattern_ == whole)) {
    const Phase phase(timers, "ldlt order");
    fresh = analyse(order_rows(whole, free_), tuning.padding);
    context().pool().require_room(fresh->entry_starts.back() * sizeof(double));
  }
  ldlt::Factor values;
  {
    const Phase phase(timers, "ldlt factor");
    values = ldlt::factor(whole, fresh ? *fresh : structure_, flaws_);
  }
  const Phase phase(timers, "ldlt upload");
  if (fresh) {
    const Range own_rows{static_cast<Index>(partition_.first()), static_cast<Index>(partition_.end())};
    if (rows() < whole.rows()) whole_x_ = {context(), whole.rows()};
    inverse_ = ldlt::Inverse(context(), *fresh, tuning, whole.rows(), own_rows);
    structure_ = std::move(*fresh);
    pattern_ = std::move(whole);
  }
  inverse_->set_values(context(), values);
  negative_pivots_ = std::count_if(values.pivots.begin(), values.pivots.end(), [](double pivot) { return pivot < 0; });
}

void LdltOperator::update(const double* x, double* y, ldlt::Update how) {
  if (rows() == 0) return;
  if (!whole_x_.empty()) {
    const Phase phase(context().timers(), "ldlt gather");
    route_.send(context(), x, whole_x_.data());
    copy(context(), x, rows(), whole_x_.data() + partition_.first());
    x = whole_x_;
  }
  inverse_->apply(context(), x, y, how);
}

}  // namespace cairn
