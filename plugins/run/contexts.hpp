// One context for each of the program's communicators, so that its solvers share a memory pool. A context lasts until
// its communicator is freed or MPI ends.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "plugins/common/preconditioner.hpp"

namespace cairn::takeover {

class Contexts {
 public:
  // `at_the_end` runs when MPI_Finalize starts, to destroy what else needs MPI.
  Contexts(std::string backend, std::function<void()> at_the_end);

  // Collective.
  plugin::Context of(MPI_Comm ranks);

 private:
  static int forget(MPI_Comm ranks, int key, void* self, void* state);
  static int finish(MPI_Comm ranks, int key, void* self, void* state);

  std::string backend_;
  std::function<void()> at_the_end_;
  int key_ = MPI_KEYVAL_INVALID;
  std::mutex mutex_;
  std::map<MPI_Comm, plugin::Context> contexts_;
};

}  // namespace cairn::takeover
