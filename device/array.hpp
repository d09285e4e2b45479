// An array in the back end's memory. Copies of the handle share the elements; clone() makes new ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "device/context.hpp"

namespace cairn {

template <class T>
class Array {
 public:
  Array() = default;
  // The elements are undefined.
  Array(Context& context, Count size)
      : owner_(context.pool().allocate(size * sizeof(T))), data_(static_cast<T*>(owner_.get())), size_(size) {}

  // Over memory that someone else owns.
  static Array borrow(T* data, Count size) { return Array(nullptr, data, size); }
  // The same, where the owner has promised not to change it, so that it has an Identity.
  static Array borrow_fixed(T* data, Count size) { return Array(std::make_shared<char>(), data, size); }

  T* data() const { return data_; }
  operator T*() const { return data_; }  // NOLINT(google-explicit-constructor): kernels take plain pointers
  Count size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t bytes() const { return size_ * sizeof(T); }

  Array slice(Count first, Count size) const { return Array(owner_, data_ + first, size); }

  // Gives up what lies past the first `size` elements. No other handle may reach those, and this is no slice.
  void trim(Context& context, Count size) {
    size_ = std::min(size_, size);
    context.pool().trim(owner_, bytes());
  }

  // Knows the array again without keeping its memory. It never knows a borrowed one, which may have changed.
  class Identity {
   public:
    Identity() = default;
    explicit Identity(const Array& array) : elements_(std::shared_ptr<T>(array.owner_, array.data_)) {}
    // Memory that is lent again has the same address, but another owner.
    bool is(const Array& array) const {
      const bool same_owner = !elements_.owner_before(array.owner_) && !array.owner_.owner_before(elements_);
      return same_owner && !elements_.expired() && elements_.lock().get() == array.data_;
    }

   private:
    std::weak_ptr<T> elements_;
  };

 private:
  Array(std::shared_ptr<void> owner, T* data, Count size) : owner_(std::move(owner)), data_(data), size_(size) {}

  std::shared_ptr<void> owner_;
  T* data_ = nullptr;
  Count size_ = 0;
};

template <class T>
void copy(Context& context, const T* from, Count count, T* to) {
  if (count > 0) context.runtime().copy(to, from, count * sizeof(T));
}

template <class T>
void set_zero(Context& context, const Array<T>& array) {
  if (!array.empty()) context.runtime().fill_bytes(array.data(), 0, array.bytes());
}

template <class T>
Array<T> zeros(Context& context, Count size) {
  Array<T> array(context, size);
  set_zero(context, array);
  return array;
}

template <class T>
Array<T> clone(Context& context, const Array<T>& array) {
  Array<T> twin(context, array.size());
  copy(context, array.data(), array.size(), twin.data());
  return twin;
}

template <class T>
Array<T> upload(Context& context, const T* host, Count size) {
  Array<T> array(context, size);
  if (size > 0) context.runtime().upload(array.data(), host, array.bytes());
  return array;
}

template <class T>
Array<T> upload(Context& context, const std::vector<T>& host) {
  return upload(context, host.data(), static_cast<Count>(host.size()));
}

template <class T>
std::vector<T> download(Context& context, const Array<T>& array) {
  std::vector<T> host(array.size());
  if (!array.empty()) context.runtime().download(host.data(), array.data(), array.bytes());
  return host;
}

template <class T>
T read_back(Context& context, const T* element) {
  T value;
  context.runtime().download(&value, element, sizeof(T));
  return value;
}

}  // namespace cairn
