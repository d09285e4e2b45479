// A list that takes or leaves each item without a branch, for tests whose outcome a core cannot predict.
#pragma once

#include "device/host/form.hpp"

namespace cairn::host {

template <class Item, Index capacity>
class Shortlist {
 public:
  // At most `capacity` may be wanted.
  void offer(const Item& item, bool wanted) {
    items_[size_] = item;
    size_ += wanted ? 1 : 0;
  }
  void clear() { size_ = 0; }

  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }

 private:
  Count size_ = 0;
  Item items_[capacity + 1];
};

// Calls visit(item) for those of a chunk's items that pass a test. All are tested first.
template <class Test, class Visit>
void for_each_passing(Range items, const Test& passes, const Visit& visit) {
  Shortlist<Index, most_chunk_items> passing;
  for (const Index item : items) passing.offer(item, passes(item));
  for (const Index item : passing) visit(item);
}

}  // namespace cairn::host
