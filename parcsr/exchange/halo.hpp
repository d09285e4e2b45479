// Brings the owners' values of ghosts to the ranks that read them, or takes counts from the ghosts to their owners.
#pragma once

#include "device/launch.hpp"
#include "parcsr/exchange/channel.hpp"
#include "parcsr/exchange/halo_kernels.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// values[places[k]] for each k.
template <class T>
Array<T> pick(Context& context, const Array<T>& values, const Array<Index>& places) {
  Array<T> picked(context, places.size());
  launch(context, static_cast<Index>(places.size()), Pack<T>{values, places, picked});
  return picked;
}

// Every call is collective.
class Halo {
 public:
  Halo() = default;
  Halo(Context& context, const Partition& partition, const ColumnMap& ghosts);
  // Of the columns of a matrix without ghost rows. If that lies on one rank, it takes no message.
  Halo(Context& context, const JoinedCsr& matrix);
  // For ranks that know their route already. `sent` is as sent() gives it.
  Halo(Context& context, Index owned, Route route, const std::vector<Index>& sent);

  Index owned() const { return owned_; }
  Index ghosts() const { return route_.incoming(); }
  // Whether this rank neither sends nor receives.
  bool is_idle() const { return route_.outgoing() == 0 && route_.incoming() == 0; }
  // The length of an array that holds the owned values and then the ghosts'.
  Index joined_size() const { return owned_ + ghosts(); }
  // From the owners to the readers.
  const Route& route() const { return route_; }
  // The owned index of each item that the route sends.
  const Array<Index>& sent() const { return sent_; }

  // `meanwhile` queues work that needs no ghosts, and is overlapped with the messages.
  template <class T, class Work>
  void gather(Context& context, const T* owned, T* ghosts, const Work& meanwhile) const {
    if (!channel_) return meanwhile();
    pack(context, owned);
    channel_->send(context, ghosts, sizeof(T), meanwhile);
  }

  template <class T>
  void gather(Context& context, const T* owned, T* ghosts) const {
    gather(context, owned, ghosts, [] {});
  }

  template <class T>
  void gather(Context& context, T* joined) const {
    gather(context, joined, joined + owned_);
  }

  // For setup. A wait in `work` serves this too. It may send rows, but must not gather by this halo.
  template <class T, class Work>
  void gather_after(Context& context, T* joined, const Work& work) const {
    if (!channel_) return work();
    pack(context, joined);
    channel_->send_after(context, joined + owned_, sizeof(T), work);
  }

  // The first owned() numbers, followed by the ghosts'. An idle halo copies nothing.
  template <class T>
  Array<T> with_ghosts(Context& context, const Array<T>& numbers) const {
    if (is_idle()) return numbers.slice(0, owned_);
    const Array<T> joined(context, joined_size());
    copy(context, numbers.data(), owned_, joined.data());
    gather(context, joined.data());
    return joined;
  }
  // The same for items of `width` numbers.
  Array<double> with_ghosts(Context& context, const Array<double>& owned, int width) const;

  void add_to_owners(Context& context, Index* joined) const;
  // Each owner takes the value `mark` if one of its ghosts has it.
  void mark_owners(Context& context, Index* joined, Index mark) const;

 private:
  template <class T>
  void pack(Context& context, const T* owned) const {
    static_assert(sizeof(T) <= Channel::most_item_bytes);
    launch(context, route_.outgoing(), Pack<T>{owned, sent_, static_cast<T*>(channel_->outbox(context))});
  }
  Array<Index> return_ghosts(Context& context, const Index* joined) const;

  Index owned_ = 0;
  Route route_;
  Array<Index> sent_;
  std::shared_ptr<Channel> channel_;  // null if this rank has no neighbours
};

}  // namespace cairn
