#include "device/choice.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <mutex>
#include <optional>

#include "device/context.hpp"
#include "device/host/runtime.hpp"

namespace cairn {
namespace {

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

bool may_take(const GpuVendor& vendor, std::string_view choice) {
  return choice == "auto" || choice == backend_name(vendor.backend);
}

int chosen_or(const GpuVendor& vendor, int otherwise) {
  const int chosen = vendor.chosen_device();
  return chosen == no_device ? otherwise : chosen;
}

std::shared_ptr<Runtime> open_gpu(const GpuVendor& vendor, std::optional<int> device, int turn) {
  const char* const name = backend_name(vendor.backend);
  const auto [count, obstacle] = vendor.find_devices();
  if (count == 0) throw Error(Status::device_error, "no ", name, " device can be used: ", obstacle);
  if (!device || device == the_current_device) return vendor.open(chosen_or(vendor, device ? 0 : turn % count));
  if (*device >= count) {
    throw Error(Status::device_error, "there is no ", name, " device ", *device, "; this machine has ", count,
                ", numbered from 0");
  }
  return vendor.open(*device);
}

std::shared_ptr<Runtime> open_best(const std::vector<GpuVendor>& vendors, int turn) {
  for (const GpuVendor& vendor : vendors) {
    if (vendor.find_devices().count == 0) continue;
    try {
      return open_gpu(vendor, std::nullopt, turn);
    } catch (const NoCodeForDevice& lack) {
      static std::once_flag said;
      std::call_once(said, [&] { std::fprintf(stderr, "cairn: the GPU is not used, since %s\n", lack.what()); });
    }
  }
  return std::make_shared<HostRuntime>();
}

}  // namespace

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

int current_device_of(Backend backend) {
  for (const GpuVendor& vendor : built_vendors()) {
    if (vendor.backend == backend) return chosen_or(vendor, 0);
  }
  return no_device;
}

bool program_deals_out_devices(const std::vector<GpuVendor>& vendors, std::string_view choice) {
  return std::any_of(vendors.begin(), vendors.end(), [&](const GpuVendor& vendor) {
    return may_take(vendor, choice) && vendor.find_devices().count > 1 && vendor.chosen_device() > 0;
  });
}

std::shared_ptr<Runtime> open_among(const std::vector<GpuVendor>& vendors, std::string_view choice, int turn) {
  if (choice == "auto") return open_best(vendors, turn);
  if (choice == "host") return std::make_shared<HostRuntime>();
  const std::string_view name = choice.substr(0, choice.find(':'));
  if (name != "cuda" && name != "hip") throw unknown_backend(choice);
  const std::optional<int> device = device_number(choice);
  for (const GpuVendor& vendor : vendors) {
    if (may_take(vendor, name)) return open_gpu(vendor, device, turn);
  }
  throw Error(Status::device_error, "this build has no ", name, " back end; it has: ", built_backends());
}

}  // namespace cairn
