#include "plugins/run/contexts.hpp"

#include "plugins/hypre/parcsr.hpp"

namespace cairn::takeover {

Contexts::Contexts(std::string backend, std::function<void()> at_the_end)
    : backend_(std::move(backend)), at_the_end_(std::move(at_the_end)) {
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget, &key_, nullptr);
  // MPI_Finalize deletes the attributes of MPI_COMM_SELF before anything else.
  int last_key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, finish, &last_key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_SELF, last_key, this);
}

plugin::Context Contexts::of(MPI_Comm ranks) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = contexts_.find(ranks); known != contexts_.end()) return known->second;
  }
  plugin::Context context = plugin::open_hypre_context(backend_, ranks);
  MPI_Comm_set_attr(ranks, key_, this);
  const std::lock_guard lock(mutex_);
  return contexts_[ranks] = context;
}

int Contexts::forget(MPI_Comm ranks, int /*key*/, void* self, void* /*state*/) {
  Contexts& all = *static_cast<Contexts*>(self);
  const std::lock_guard lock(all.mutex_);
  all.contexts_.erase(ranks);
  return MPI_SUCCESS;
}

int Contexts::finish(MPI_Comm /*ranks*/, int /*key*/, void* self, void* /*state*/) {
  Contexts& all = *static_cast<Contexts*>(self);
  all.at_the_end_();
  all.contexts_.clear();
  return MPI_SUCCESS;
}

}  // namespace cairn::takeover
