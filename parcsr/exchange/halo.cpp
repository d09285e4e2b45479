#include "parcsr/exchange/halo.hpp"

#include "parcsr/par_csr.hpp"

namespace cairn {

Halo::Halo(Context& context, const Partition& partition, const Array<GlobalIndex>& ghosts)
    : owned_(partition.local_size()) {
  if (context.ranks().alone()) return;
  const Route requests(context.ranks(), partition.segments(context.ranks(), download(context, ghosts)));
  route_ = requests.reversed();
  sent_ = localize(context, partition, requests.send(context, ghosts)).columns;
  if (route_.outgoing() > 0 || route_.incoming() > 0) channel_ = std::make_shared<Channel>(context, route_);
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
