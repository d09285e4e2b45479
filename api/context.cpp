#include <algorithm>
#include <cmath>

#include "api/handles.hpp"
#include "device/choice.hpp"
#include "device/stream_order.hpp"

namespace cairn {

SharedContext::SharedContext(std::shared_ptr<Runtime> runtime, std::shared_ptr<Communicator> ranks)
    : context(std::move(runtime), ranks),
      device_name(context.runtime().device_name()),
      backends(built_backends()),
      ranks_(std::move(ranks)) {
  apply_context_options();
}

void SharedContext::set_option(Options& own, std::string_view name, std::string_view value) {
  if (!is_context_option(name)) return own.set(name, value);
  context_options_.set(name, value);
  apply_context_options();
}

std::string SharedContext::get_option(const Options& own, std::string_view name) const {
  return (is_context_option(name) ? context_options_ : own).get(name);
}

void SharedContext::apply_context_options() {
  constexpr double beyond_any_memory = 0x1p62;
  context.pool().set_limit(
      static_cast<std::size_t>(std::ceil(std::min(context_options_.memory_limit, beyond_any_memory))));
  const DeviceMessages choice = context_options_.device_messages;
  ranks_->use_device_buffers(choice == DeviceMessages::automatic
                                 ? ranks_->offers_device_buffers(backend_name(context.backend()))
                                 : choice == DeviceMessages::on);
  ranks_->choose_transport(context_options_.transport);
}

void create_context(const char* backend, const std::shared_ptr<Communicator>& ranks, cairn_context** context) {
  std::unique_ptr<cairn_context> made;
  bool dealt_out = false;
  ranks->together([&] {
    require_output(context, "context");
    dealt_out = program_deals_out_devices(built_vendors(), require(backend, "backend"));
  });
  const int turn = ranks->any(dealt_out) ? 0 : ranks->rank_on_node();
  ranks->together([&] {
    const std::shared_ptr<Runtime> runtime = open_runtime(backend, turn);
    const ActiveDevice device(*runtime);
    made = std::make_unique<cairn_context>(cairn_context{{std::make_shared<SharedContext>(runtime, ranks)}});
  });
  made->shared->context.compare_backends();
  *context = made.release();
}

}  // namespace cairn

using namespace cairn;

cairn_status cairn_context_create(const char* backend, cairn_context** context) {
  return guard([&] { create_context(backend, std::make_shared<Communicator>(), context); });
}

void cairn_context_destroy(cairn_context* context) { destroy(context); }

cairn_status cairn_context_set_stream(cairn_context* context, void* stream) {
  return guard(context, [&](Context& on) { on.runtime().set_stream(stream); });
}

cairn_status cairn_context_set_allocator(cairn_context* context, cairn_allocate_function allocate,
                                         cairn_release_function release, void* user) {
  return guard(context, [&](Context& on) {
    require(allocate, "allocate");
    require(release, "release");
    if (context->shared.use_count() > 1) {
      throw Error(Status::invalid_input,
                  "the allocator cannot change while the context holds a matrix, vector or solver");
    }
    on.pool().set_allocator({[=](std::size_t bytes) { return allocate(bytes, user); },
                             [=](void* pointer, std::size_t bytes) { release(pointer, bytes, user); }});
  });
}

cairn_status cairn_context_set_option(cairn_context* context, const char* name, const char* value) {
  return guard(context, [&](Context&) {
    context->shared->set_option(context->shared->options, require(name, "name"), require(value, "value"));
  });
}

cairn_status cairn_context_synchronize(cairn_context* context) {
  return guard(context, [](Context& on) { on.runtime().synchronize(); });
}

cairn_status cairn_context_describe(const cairn_context* context, const char* field, const char** text) {
  return guard(context, [&](Context& on) {
    *require(text, "text") = look_up<const char*>("field", field,
                                                  {{"backend", backend_name(on.backend())},
                                                   {"device", context->shared->device_name.c_str()},
                                                   {"transport", StreamOrder::is_connected(on) ? "nccl" : "mpi"},
                                                   {"built_backends", context->shared->backends.c_str()}});
  });
}

cairn_status cairn_context_get_statistic(const cairn_context* context, const char* name, double* value) {
  return guard(context, [&](Context& on) {
    *require(value, "value") = look_up<double>("statistic", name,
                                               {{"rank", on.ranks().rank()},
                                                {"ranks", on.ranks().size()},
                                                {"device", current_device_of(on.backend())},
                                                {"device_messages", on.ranks().uses_device_buffers() ? 1 : 0},
                                                {"live_bytes", on.pool().live_bytes()},
                                                {"peak_bytes", on.pool().peak_bytes()},
                                                {"reserved_bytes", on.pool().reserved_bytes()}});
  });
}

cairn_status cairn_context_reset_peak(cairn_context* context) {
  return guard(context, [](Context& on) { on.pool().reset_peak(); });
}
