// Which back end and device a context gets.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "device/gpu/vendors.hpp"

namespace cairn {

const std::vector<GpuVendor>& built_vendors();

// -1 for a back end without devices.
int current_device_of(Backend backend);

// Whether the program has made a device other than the first current. Ranks of such a program take no turns.
bool program_deals_out_devices(const std::vector<GpuVendor>& vendors, std::string_view choice);

// As open_runtime(), among these vendors.
std::shared_ptr<Runtime> open_among(const std::vector<GpuVendor>& vendors, std::string_view choice, int turn);

}  // namespace cairn
