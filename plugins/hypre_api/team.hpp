// The ranks of a communicator, and the one context that all their matrices, vectors and solvers share.
#pragma once

#include <memory>

#include "api/owned.hpp"
#include "plugins/hypre_api/errors.hpp"
#include "utilities/communicator.hpp"

namespace cairn::hypre_api {

// Calls one of Cairn's functions that end with the place for a new handle.
template <class Handle, class Create, class... Arguments>
Owned<Handle> make_owned(Create create, Arguments... arguments) {
  Handle* handle = nullptr;
  check(create(arguments..., &handle));
  return Owned<Handle>(handle);
}

class Team {
 public:
  // Collective. `backend` is as for cairn_context_create.
  Team(MPI_Comm communicator, const char* backend);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  // True for a duplicate of the communicator too.
  bool spans(MPI_Comm communicator) const;

  const Communicator& ranks() const { return *ranks_; }
  cairn_context* context() const { return context_.get(); }
  bool on_gpu() const { return backend_ != "host"; }
  bool speaks() const { return ranks_->rank() == 0; }

  // Of something that holds on all ranks.
  void warn(const std::string& text) const {
    if (speaks()) warn_once(text);
  }

  // Either array may be in the back end's memory.
  void copy(void* to, const void* from, std::size_t bytes) const;

 private:
  std::unique_ptr<Communicator> ranks_;
  Owned<cairn_context> context_;
  std::string backend_;
#ifndef HYPRE_SEQUENTIAL
  MPI_Group group_ = MPI_GROUP_NULL;
#endif
};

}  // namespace cairn::hypre_api
