#include "api/handles.hpp"

namespace cairn {

SharedContext::SharedContext(std::shared_ptr<Runtime> runtime, std::shared_ptr<const Communicator> ranks)
    : context(std::move(runtime), std::move(ranks)),
      device_name(context.runtime().device_name()),
      backends(built_backends()) {}

void create_context(const char* backend, const std::shared_ptr<const Communicator>& ranks, cairn_context** context) {
  std::shared_ptr<SharedContext> shared;
  const int rank_on_node = ranks->rank_on_node();
  ranks->together([&] {
    require_output(context, "context");
    const std::shared_ptr<Runtime> runtime = open_runtime(require(backend, "backend"), rank_on_node);
    const ActiveDevice device(*runtime);
    shared = std::make_shared<SharedContext>(runtime, ranks);
  });
  *context = new cairn_context{{shared}};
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
  return guard(context,
               [&](Context&) { context->shared->options.set(require(name, "name"), require(value, "value")); });
}

cairn_status cairn_context_synchronize(cairn_context* context) {
  return guard(context, [](Context& on) { on.runtime().synchronize(); });
}

cairn_status cairn_context_describe(const cairn_context* context, const char* field, const char** text) {
  return guard(context, [&](Context& on) {
    *require(text, "text") = look_up<const char*>("field", field,
                                                  {{"backend", backend_name(on.backend())},
                                                   {"device", context->shared->device_name.c_str()},
                                                   {"built_backends", context->shared->backends.c_str()}});
  });
}

cairn_status cairn_context_get_statistic(const cairn_context* context, const char* name, double* value) {
  return guard(context, [&](Context& on) {
    *require(value, "value") = look_up<double>("statistic", name,
                                               {{"rank", on.ranks().rank()},
                                                {"ranks", on.ranks().size()},
                                                {"live_bytes", on.pool().live_bytes()},
                                                {"peak_bytes", on.pool().peak_bytes()}});
  });
}

cairn_status cairn_context_reset_peak(cairn_context* context) {
  return guard(context, [](Context& on) { on.pool().reset_peak(); });
}
