// What the handles of cairn.h hold, and the guard through which every call passes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/include/cairn/core.h"
#include "options/options.hpp"
#include "parcsr/assembly/value_plan.hpp"
#include "parcsr/operators/repeated_product.hpp"

namespace cairn {

// Each handle keeps this alive, so handles can be destroyed in any order.
class SharedContext {
 public:
  SharedContext(std::shared_ptr<Runtime> runtime, std::shared_ptr<Communicator> ranks);

  // `own` are the options of the context or of one of its solvers. They do not hold the ContextOptions.
  void set_option(Options& own, std::string_view name, std::string_view value);
  std::string get_option(const Options& own, std::string_view name) const;

  Context context;
  Options options;
  std::string device_name, backends;

 private:
  void apply_context_options();

  std::shared_ptr<Communicator> ranks_;
  Options context_options_;
};

// What all handles have in common.
struct Handle {
  std::shared_ptr<SharedContext> shared;

  Context& context() const { return shared->context; }
};

}  // namespace cairn

struct cairn_context : cairn::Handle {
  static constexpr const char* kind = "context";
};

struct cairn_matrix : cairn::Handle {
  static constexpr const char* kind = "matrix";

  // Collective. New values will come in global order, or as `value_plan` says.
  cairn_matrix(const Handle& sibling, const cairn::ParCsr& entries);
  cairn_matrix(const Handle& sibling, const cairn::ParCsr& entries, cairn::ValuePlan value_plan);

  std::shared_ptr<cairn::ParCsr> matrix;  // solvers share it, and see what is assigned through it
  cairn::ValuePlan plan;
  cairn::Count nonzeros;  // on all ranks
  int block_size = 1;     // as it was read or imported
  bool is_complex = false;
  mutable cairn::RepeatedProduct product;
};

struct cairn_vector : cairn::Handle {
  static constexpr const char* kind = "vector";

  cairn_vector(const Handle& sibling, cairn::Array<double> array) : Handle(sibling), values(std::move(array)) {}

  cairn::Array<double> values;
};

namespace cairn {

// Makes a runtime's device current for a scope.
class ActiveDevice {
 public:
  explicit ActiveDevice(Runtime& runtime) : runtime_(runtime), former_(runtime.activate()) {}
  ActiveDevice(const ActiveDevice&) = delete;
  ActiveDevice& operator=(const ActiveDevice&) = delete;
  ~ActiveDevice() { runtime_.restore(former_); }

 private:
  Runtime& runtime_;
  int former_;
};

// Within a catch block: keeps the exception's message for cairn_last_error(), and returns its status.
cairn_status report_failure() noexcept;

template <class T>
T* require(T* argument, const char* name) {
  if (argument == nullptr) throw Error(Status::invalid_input, "the argument '", name, "' is null");
  return argument;
}

// Where a call puts a new handle; it holds null until the call succeeds.
template <class T>
void require_output(T** handle, const char* name) {
  *require(handle, name) = nullptr;
}

// Throws unless `other` is a handle of the same context.
void require_sibling(const Handle& handle, const Handle* other, const char* name);
// Collective. The same, unless `other` is null on all ranks.
void require_on_all_or_none(const Handle& handle, const Handle* other, const char* name);
// Throws unless both are vectors of the handle's context, and share no element.
void require_vectors(const Handle& handle, const cairn_vector* in, const char* in_name, const cairn_vector* out,
                     const char* out_name);
bool overlap(const Array<double>& one, const Array<double>& other);
inline std::optional<Array<double>> values_of(const cairn_vector* vector) {
  return vector != nullptr ? std::optional(vector->values) : std::nullopt;
}
Memory checked_memory(cairn_memory memory);
// Waits for the work on a caller's array, if it may still be queued.
void finish_with(Context& context, Memory memory);

// The value that `name` selects. `what` says what the names stand for, such as "statistic".
template <class Value>
Value look_up(const char* what, const char* name, std::initializer_list<std::pair<std::string_view, Value>> choices) {
  require(name, what);
  std::string names;
  for (const auto& [known, value] : choices) {
    if (known == name) return value;
    names.append(names.empty() ? "" : ", ").append(known);
  }
  throw Error(Status::invalid_input, "unknown ", what, " '", name, "'; the choices are ", names);
}

template <class T>
const T& element(const char* what, const std::vector<T>& list, int index) {
  if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
    throw Error(Status::invalid_input, "there is no ", what, " ", index, ": there are ", list.size(),
                ", counting from 0");
  }
  return list[index];
}

template <class Work>
cairn_status guard(const Work& work) noexcept {
  try {
    work();
    return CAIRN_SUCCESS;
  } catch (...) {
    return report_failure();
  }
}

// Runs work(context) with the device of the handle's context current.
template <class Kind, class Work>
cairn_status guard(const Kind* handle, const Work& work) noexcept {
  return guard([&] {
    Context& context = require(handle, Kind::kind)->context();
    const ActiveDevice device(context.runtime());
    work(context);
  });
}

// The same for a collective call, which has one status and one message on all ranks.
template <class Kind, class Work>
cairn_status collective(const Kind* handle, const Work& work) noexcept {
  return guard([&] {
    Context& context = require(handle, Kind::kind)->context();
    context.ranks().collectively([&context, &work] {
      const ActiveDevice device(context.runtime());
      work(context);
    });
  });
}

template <class Kind>
void destroy(Kind* handle) noexcept {
  if (handle == nullptr) return;
  std::unique_ptr<Kind> owned(handle);
  const Handle outlasting = *handle;  // the guard still needs the context once the handle is gone
  guard(handle, [&](Context&) { owned.reset(); });
}

// Collective.
void create_context(const char* backend, const std::shared_ptr<Communicator>& ranks, cairn_context** context);

}  // namespace cairn
