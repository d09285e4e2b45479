#include "device/context.hpp"

#include <array>
#include <utility>

#include "device/choice.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

const char* backend_name(Backend backend) {
  constexpr std::array<const char*, backend_count> names{"host", "cuda", "hip", "emulator"};
  return names[static_cast<int>(backend)];
}

std::string built_backends() {
  std::string names = backend_name(Backend::host);
  for (const GpuVendor& vendor : built_vendors()) names += concatenate(' ', backend_name(vendor.backend));
  return names;
}

PointerKind kind_of_pointer(Backend backend, const void* pointer) {
  for (const GpuVendor& vendor : built_vendors()) {
    if (vendor.backend == backend) return vendor.kind_of(pointer);
  }
  return PointerKind::pageable;
}

void require_within_reach(const Context& context, const void* array) {
  if (kind_of_pointer(context.backend(), array) != PointerKind::other_device) return;
  throw Error(Status::invalid_input,
              "an array lies on another GPU than the context's; make the array's device current ",
              "before you create the context, or name it, as in ", backend_name(context.backend()), ":1");
}

std::shared_ptr<Runtime> open_runtime(std::string_view choice, int turn) {
  return open_among(built_vendors(), choice, turn);
}

Context::Context(std::shared_ptr<Runtime> runtime) : Context(std::move(runtime), std::make_shared<Communicator>()) {}

Context::Context(std::shared_ptr<Runtime> runtime, std::shared_ptr<const Communicator> ranks)
    : runtime_(std::move(runtime)),
      ranks_(std::move(ranks)),
      pool_(std::make_shared<Pool>(runtime_)),
      timers_(*runtime_) {}

void Context::compare_backends() { some_lack_warps_ = ranks_->any(!limits().has_warps()); }

}  // namespace cairn
