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
    elements_ = std::static_pointer_cast<T>(context.runtime().pin(array.bytes()));
    copy(context, array.data(), size_, elements_.get());
    arrives_at_ = context.runtime().progress().next_point();
  }
  // Of an array that the host has made itself.
  explicit Readout(const std::vector<T>& known) : size_(static_cast<Count>(known.size())) {
    const auto kept = std::make_shared<std::vector<T>>(known);
    elements_ = {kept, kept->data()};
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
    return {elements_.get(), elements_.get() + size_};
  }

 private:
  std::shared_ptr<T> elements_;
  Count size_ = 0, arrives_at_ = 0;
};

}  // namespace cairn
