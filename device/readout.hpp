// An array on its way to the host. Reading it costs no wait if the host has since waited for anything queued later.
#pragma once

#include <memory>
#include <vector>

#include "device/array.hpp"

namespace cairn {

template <class T>
class Readout {
 public:
  Readout() = default;
  // Of the array as it will be once the work queued so far is done.
  Readout(Context& context, const Array<T>& array) : size_(array.size()) {
    if (array.empty()) return;
    pinned_ = std::static_pointer_cast<T>(context.runtime().pin(array.bytes()));
    copy(context, array.data(), size_, pinned_.get());
    arrives_at_ = context.runtime().progress().next_point();
  }

  bool empty() const { return size_ == 0; }
  // Of the first elements alone.
  Readout first(Count size) const {
    Readout part = *this;
    part.size_ = size;
    return part;
  }

  std::vector<T> get(Context& context) const {
    if (!context.runtime().progress().has_passed(arrives_at_)) context.runtime().synchronize();
    return {pinned_.get(), pinned_.get() + size_};
  }

 private:
  std::shared_ptr<T> pinned_;
  Count size_ = 0, arrives_at_ = 0;
};

}  // namespace cairn
