#include "parcsr/exchange/halo.hpp"

#include <algorithm>

namespace cairn {

Halo::Halo(Context& context, const Partition& partition, const ColumnMap& ghosts) : owned_(partition.local_size()) {
  if (context.ranks().alone()) return;
  const std::vector<GlobalIndex> wanted = ghosts.on_host(context);
  const std::vector<Segment> owners = partition.segments(context.ranks(), wanted);
  const Delivery requests = context.ranks().deliver(wanted.data(), owners);
  std::vector<Index> sent(requests.numbers.size());
  std::transform(requests.numbers.begin(), requests.numbers.end(), sent.begin(),
                 [&](GlobalIndex index) { return static_cast<Index>(index - partition.first()); });
  *this = Halo(context, owned_, Route(requests.segments, owners), sent);
}

Halo::Halo(Context& context, Index owned, Route route, const std::vector<Index>& sent)
    : owned_(owned), route_(std::move(route)), sent_(upload(context, sent)) {
  if (!is_idle()) channel_ = std::make_shared<Channel>(context, route_);
}

Halo::Halo(Context& context, const JoinedCsr& matrix) : owned_(matrix.columns.local_size()) {
  const std::optional<int> owner = matrix.rows.sole_owner();
  const bool may_have_ghosts = !owner || owner != matrix.columns.sole_owner();
  if (may_have_ghosts) *this = Halo(context, matrix.columns, matrix.column_map);
}

Array<double> Halo::with_ghosts(Context& context, const Array<double>& owned, int width) const {
  if (is_idle()) return owned;
  const Array<double> packed(context, checked_index(Count{route_.outgoing()} * width, "numbers of a halo"));
  launch(context, static_cast<Index>(packed.size()), PackRuns{owned, sent_, width, packed});
  const Array<double> all(context, checked_index(Count{joined_size()} * width, "numbers with those of ghosts"));
  copy(context, owned.data(), Count{owned_} * width, all.data());
  route_.widened(width).send(context, packed.data(), all.data() + Count{owned_} * width);
  return all;
}

Array<Index> Halo::return_ghosts(Context& context, const Index* joined) const {
  Array<Index> returned(context, route_.outgoing());
  route_.reversed().send(context, joined + owned_, returned.data());
  return returned;
}

void Halo::add_to_owners(Context& context, Index* joined) const {
  launch(context, route_.outgoing(), AddReturned{return_ghosts(context, joined), sent_, joined});
}

void Halo::mark_owners(Context& context, Index* joined, Index mark) const {
  launch(context, route_.outgoing(), MarkReturned{return_ghosts(context, joined), sent_, joined, mark});
}

}  // namespace cairn
