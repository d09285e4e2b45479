#include "device/context.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "device/gpu/vendors.hpp"
#include "device/host/runtime.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

const std::vector<GpuVendor>& built_vendors() {
  static const std::vector<GpuVendor> vendors{
#ifdef CAIRN_HAS_CUDA
      cuda::vendor(),
#endif
#ifdef CAIRN_HAS_HIP
      hip::vendor(),
#endif
  };
  return vendors;
}

Error unknown_backend(std::string_view choice) {
  return Error(Status::invalid_input, "unknown back end '", choice,
               "'; the choices are auto, host, cuda and hip, and cuda:N or hip:N for device N");
}

constexpr int the_current_device = -1;

// The N of "cuda:N".
std::optional<int> device_number(std::string_view choice) {
  const std::size_t colon = choice.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  if (choice.substr(colon + 1) == "current") return the_current_device;
  const char* last = choice.data() + choice.size();
  int number = 0;
  const auto [end, failure] = std::from_chars(choice.data() + colon + 1, last, number);
  if (failure != std::errc() || end != last || number < 0) throw unknown_backend(choice);
  return number;
}

std::shared_ptr<Runtime> open_gpu(std::string_view name, std::optional<int> device, int rank_on_node) {
  const auto& vendors = built_vendors();
  const auto vendor = std::find_if(vendors.begin(), vendors.end(),
                                   [&](const GpuVendor& built) { return name == backend_name(built.backend); });
  if (vendor == vendors.end()) {
    throw Error(Status::device_error, "this build has no ", name, " back end; it has: ", built_backends());
  }
  const auto [count, obstacle] = vendor->find_devices();
  if (count == 0) throw Error(Status::device_error, "no ", name, " device can be used: ", obstacle);
  if (device == the_current_device) device = vendor->current_device();
  if (device && *device >= count) {
    throw Error(Status::device_error, "there is no ", name, " device ", *device, "; this machine has ", count,
                ", numbered from 0");
  }
  return vendor->open(device.value_or(rank_on_node % count));
}

}  // namespace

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

std::shared_ptr<Runtime> open_runtime(std::string_view choice, int rank_on_node) {
  if (choice == "auto") {
    for (const GpuVendor& vendor : built_vendors()) {
      if (const int count = vendor.find_devices().count) return vendor.open(rank_on_node % count);
    }
  }
  if (choice == "auto" || choice == "host") return std::make_shared<HostRuntime>();
  const std::string_view name = choice.substr(0, choice.find(':'));
  if (name != "cuda" && name != "hip") throw unknown_backend(choice);
  return open_gpu(name, device_number(choice), rank_on_node);
}

Context::Context(std::shared_ptr<Runtime> runtime) : Context(std::move(runtime), std::make_shared<Communicator>()) {}

Context::Context(std::shared_ptr<Runtime> runtime, std::shared_ptr<const Communicator> ranks)
    : runtime_(std::move(runtime)),
      ranks_(std::move(ranks)),
      pool_(std::make_shared<Pool>(runtime_)),
      timers_(*runtime_) {}

}  // namespace cairn
