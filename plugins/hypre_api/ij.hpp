// An IJ handle is its ParCSR object and nothing more.
#pragma once

#include "HYPRE.h"
#include "HYPRE_IJ_mv.h"
#include "plugins/hypre_api/matrix.hpp"

struct hypre_IJMatrix_struct {
  hypre_ParCSRMatrix_struct object;
};

struct hypre_IJVector_struct {
  hypre_ParVector_struct object;
};

namespace cairn::hypre_api {

// Runs work(object) for a call whose first argument is an IJ handle.
template <class Handle, class Work>
HYPRE_Int with_object(const char* call, Handle* handle, const Work& work) noexcept {
  return guard(call, [&] { work(argument(handle, 1).object); });
}

// Collective, if `make` is. The place holds null unless the call succeeds on all ranks.
template <class Handle, class Make>
void create_on(MPI_Comm communicator, Handle** place, int position, const Make& make) {
  if (place != nullptr) *place = nullptr;
  const std::shared_ptr<const RankGroup> group = group_of(communicator);
  group->ranks().together([&] { argument(place, position); });
  *place = new Handle{make(group)};
}

inline void require_parcsr(HYPRE_Int type, int position) {
  if (type != HYPRE_PARCSR) throw BadArgument(position, "must be HYPRE_PARCSR, not ", type);
}

}  // namespace cairn::hypre_api

// The calls that IJ matrices and vectors have in common. `handle` is the name of their first argument.
#define COMMON_IJ_CALLS(Kind, handle)                                                                       \
  HYPRE_Int HYPRE_##Kind##Destroy(HYPRE_##Kind handle) {                                                    \
    return guard(__func__, [&] { delete &argument(handle, 1); });                                           \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##SetObjectType(HYPRE_##Kind handle, HYPRE_Int type) {                              \
    return with_object(__func__, handle, [&](auto&) { require_parcsr(type, 2); });                          \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##GetObjectType(HYPRE_##Kind handle, HYPRE_Int* type) {                             \
    return with_object(__func__, handle, [&](auto&) { argument(type, 2) = HYPRE_PARCSR; });                 \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##Initialize(HYPRE_##Kind handle) {                                                 \
    return with_object(__func__, handle, [](auto& own) { own.location = default_location(); });             \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##Initialize_v2(HYPRE_##Kind handle, HYPRE_MemoryLocation location) {               \
    return with_object(__func__, handle, [&](auto& own) { own.location = checked_location(location, 2); }); \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##SetMaxOffProcElmts(HYPRE_##Kind handle, HYPRE_Int count) {                        \
    return with_object(__func__, handle, [&](auto&) { not_negative(count, 2); });                           \
  }                                                                                                         \
  HYPRE_Int HYPRE_##Kind##GetObject(HYPRE_##Kind handle, void** object) {                                   \
    return with_object(__func__, handle, [&](auto& own) { argument(object, 2) = &own; });                   \
  }
