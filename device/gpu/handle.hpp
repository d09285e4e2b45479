// Owns a vendor's opaque handle: a stream, an event, a graph, a descriptor.
#pragma once

namespace cairn {

template <class Raw, auto destroy>
class VendorHandle {
 public:
  VendorHandle() = default;
  VendorHandle(const VendorHandle&) = delete;
  VendorHandle& operator=(const VendorHandle&) = delete;
  ~VendorHandle() {
    if (raw_) static_cast<void>(destroy(raw_));
  }

  // For the call that creates the object.
  Raw* out() { return &raw_; }
  operator Raw() const { return raw_; }  // NOLINT(google-explicit-constructor): it stands in for the raw handle

 private:
  Raw raw_ = nullptr;
};

}  // namespace cairn
