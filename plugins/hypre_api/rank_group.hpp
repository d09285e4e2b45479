// The ranks of a communicator, and the one context that all their matrices, vectors and solvers share.
#pragma once

#include <initializer_list>
#include <memory>

#include "api/owned.hpp"
#include "plugins/hypre_api/errors.hpp"
#include "plugins/hypre_api/memory.hpp"
#include "utilities/communicator.hpp"

namespace cairn::hypre_api {

// Calls one of Cairn's functions that end with the place for a new handle.
template <class Handle, class Create, class... Arguments>
Owned<Handle> make_owned(Create create, Arguments... arguments) {
  Handle* handle = nullptr;
  check(create(arguments..., &handle));
  return Owned<Handle>(handle);
}

// The same for a handle that `destroy` ends.
template <class Handle, class Create, class... Arguments>
std::shared_ptr<Handle> make_shared_handle(Create create, void (*destroy)(Handle*), Arguments... arguments) {
  Handle* handle = nullptr;
  check(create(arguments..., &handle));
  return {handle, destroy};
}

class RankGroup {
 public:
  // Collective. `backend` is as for cairn_context_create.
  RankGroup(MPI_Comm communicator, const char* backend);
  RankGroup(const RankGroup&) = delete;
  RankGroup& operator=(const RankGroup&) = delete;
  ~RankGroup();

  // True for a duplicate of the communicator too.
  bool spans(MPI_Comm communicator) const;

  const Communicator& ranks() const { return *ranks_; }
  cairn_context* context() const { return context_.get(); }
  bool on_gpu() const { return on_gpu_; }
  bool speaks() const { return ranks_->rank() == 0; }

  // Of something that holds on all ranks.
  void warn(const std::string& text) const {
    if (speaks()) warn_once(text);
  }

  // The back end's.
  const MemorySpace& memory() const { return memory_; }
  // Where the arrays of a call lie, which are ready for Cairn on return. If the program has named no location, the
  // arrays tell. Any of them may be null.
  cairn_memory locate(HYPRE_MemoryLocation location, std::initializer_list<const void*> arrays) const;

 private:
  std::unique_ptr<Communicator> ranks_;
  Owned<cairn_context> context_;
  bool on_gpu_;
  const MemorySpace& memory_ = on_gpu_ ? device_memory() : host_memory();
#ifndef HYPRE_SEQUENTIAL
  MPI_Group group_ = MPI_GROUP_NULL;
#endif
};

}  // namespace cairn::hypre_api
