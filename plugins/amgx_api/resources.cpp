#include "plugins/amgx_api/resources.hpp"

namespace cairn::amgx {
namespace {

Backend open(const std::shared_ptr<const Ranks>& ranks, const std::string& name) {
  const Group all = {ranks, ranks->open(name)};
  if (ranks->size() == 1) return {all, all};
  Group alone = {std::make_shared<Ranks>(), nullptr};
  ranks->together([&] { alone.context = alone.ranks->open(name); });
  return {alone, all};
}

// Without a CUDA device the work goes to the host, or to an AMD card.
std::string device_name(int device) {
  if (has_cuda_device()) return concatenate("cuda:", device);
  const bool has_hip =
      std::string_view(get<const char*>(cairn_context_describe, Ranks().open("auto").get(), "backend")) == "hip";
  return has_hip ? concatenate("hip:", device) : "host";
}

const Backend& backend_of(AMGX_resources_handle resources, AMGX_Mode mode) {
  const auto& given = required(resources, "resources");
  if (mode == AMGX_mode_hDDI || mode == AMGX_mode_hDFI || mode == AMGX_mode_hFFI) return given.host;
  if (mode == AMGX_mode_dDDI || mode == AMGX_mode_dDFI || mode == AMGX_mode_dFFI) return given.device;
  throw Failure(AMGX_RC_BAD_MODE,
                "Cairn solves real systems only: the mode must be dDDI, dDFI, dFFI, hDDI, hDFI or hFFI");
}

}  // namespace

Mode::Mode(AMGX_resources_handle resources, AMGX_Mode mode)
    : Backend(backend_of(resources, mode)),
      on_device(AMGX_GET_MODE_VAL(AMGX_MemorySpace, mode) == AMGX_device),
      vectors{AMGX_GET_MODE_VAL(AMGX_VecPrecision, mode) == AMGX_vecFloat},
      matrices{AMGX_GET_MODE_VAL(AMGX_MatPrecision, mode) == AMGX_matFloat},
      settings(resources->settings) {}

void Mode::require_same(const Mode& other) const {
  if (on_device != other.on_device)
    throw Failure(AMGX_RC_BAD_MODE, "one object is of a host mode, and another of a device mode");
  if (all.context != other.all.context) refuse("the objects come from different resources");
}

}  // namespace cairn::amgx

using namespace cairn::amgx;

AMGX_RC AMGX_resources_create(AMGX_resources_handle* resources, AMGX_config_handle config, void* communicator,
                              int device_count, const int* devices) {
  return guard(__func__, [&] {
    AMGX_resources_handle& result = required(resources, "resources");
    const Settings settings(required(config, "config").parameters);
    end_program_on_failure(settings.failure_ends_program);
    if (device_count > 1) throw Failure(AMGX_RC_NOT_IMPLEMENTED, "a rank drives one device, and not ", device_count);
    const auto ranks = communicator == nullptr ? std::make_shared<Ranks>() : join_ranks(communicator);
    const std::string device = device_name(device_count == 1 && devices != nullptr ? *devices : 0);
    result = new AMGX_resources_handle_struct{settings, open(ranks, "host"), open(ranks, device)};
  });
}

AMGX_RC AMGX_resources_create_simple(AMGX_resources_handle* resources, AMGX_config_handle config) {
  return AMGX_resources_create(resources, config, nullptr, 0, nullptr);
}

AMGX_RC AMGX_resources_destroy(AMGX_resources_handle resources) {
  delete resources;
  return AMGX_RC_OK;
}
