// Errors and argument checks, and the calls that take no handle.
#include "api/handles.hpp"

#include <array>
#include <cstdio>
#include <functional>

namespace cairn {
namespace {

// Of a fixed size, so that it can report a lack of memory.
thread_local std::array<char, 2048> last_error{};

}  // namespace

cairn_status report_failure() noexcept {
  return with_current_error([](Status status, const char* message) {
    std::snprintf(last_error.data(), last_error.size(), "%s", message);
    return static_cast<cairn_status>(status);
  });
}

void require_sibling(const Handle& handle, const Handle* other, const char* name) {
  if (require(other, name)->shared != handle.shared) {
    throw Error(Status::invalid_input, "the argument '", name, "' belongs to another context");
  }
}

void require_on_all_or_none(const Handle& handle, const Handle* other, const char* name) {
  const Communicator& ranks = handle.context().ranks();
  if (ranks.any(other != nullptr)) ranks.together([&] { require_sibling(handle, other, name); });
}

bool overlap(const Array<double>& one, const Array<double>& other) {
  const auto starts_before_end_of = [](const Array<double>& a, const Array<double>& b) {
    return !b.empty() && std::less<>{}(a.data(), b.data() + b.size());
  };
  return starts_before_end_of(one, other) && starts_before_end_of(other, one);
}

void require_vectors(const Handle& handle, const cairn_vector* in, const char* in_name, const cairn_vector* out,
                     const char* out_name) {
  require_sibling(handle, in, in_name);
  require_sibling(handle, out, out_name);
  if (in == out || overlap(in->values, out->values)) {
    throw Error(Status::invalid_input, "the vectors ", in_name, " and ", out_name, " overlap");
  }
}

Memory checked_memory(cairn_memory memory) {
  if (memory == CAIRN_MEMORY_HOST) return Memory::host;
  if (memory == CAIRN_MEMORY_DEVICE) return Memory::device;
  throw Error(Status::invalid_input, "the argument 'memory' must be CAIRN_MEMORY_HOST or CAIRN_MEMORY_DEVICE");
}

void finish_with(Context& context, Memory memory) {
  if (memory == Memory::device) context.runtime().synchronize();
}

}  // namespace cairn

using namespace cairn;

const char* cairn_version() { return CAIRN_VERSION; }

const char* cairn_status_name(cairn_status status) {
  constexpr std::array names = {"success",   "not_converged", "invalid_input", "out_of_memory", "device_error",
                                "too_large", "file_error",    "stopped",       "internal_error"};
  const auto index = static_cast<std::size_t>(status);
  return index < names.size() ? names[index] : "unknown";
}

const char* cairn_last_error() { return last_error.data(); }

int cairn_option_count() {
  int count = 0;
  guard([&] { count = static_cast<int>(describe_options().size()); });
  return count;
}

cairn_status cairn_option_describe(int index, const char* field, const char** text) {
  return guard([&] {
    const OptionDescription& option = element("option", describe_options(), index);
    *require(text, "text") = look_up<const char*>("field", field,
                                                  {{"name", option.name.c_str()},
                                                   {"type", option.type.c_str()},
                                                   {"range", option.range.c_str()},
                                                   {"default", option.default_value.c_str()},
                                                   {"help", option.help.c_str()}});
  });
}
