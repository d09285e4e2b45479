// What solving and benchmarking work with.
#pragma once

#include <string>

#include "cli/library.hpp"
#include "cli/progress.hpp"
#include "cli/ranks.hpp"

namespace cli {

struct Session {
  Session(const Ranks& world, const std::string& backend, bool show_progress)
      : ranks(world), context(world.open(backend)), progress(show_progress && world.rank() == 0) {}

  // Collective. Filled with zeros.
  Vector vector(std::int64_t local_size) const {
    return ranks.together([&] { return make<Vector>(cairn_vector_create, context.get(), local_size); });
  }
  // Collective. Waits for the work of all ranks.
  void synchronize() const {
    ranks.run_together([&] { check(cairn_context_synchronize(context.get())); });
  }

  const Ranks& ranks;
  Context context;
  Progress progress;
};

}  // namespace cli
