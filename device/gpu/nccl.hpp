// The few calls that Cairn makes of NCCL, or of RCCL, which has the same ones. The library is found at run time: it is
// hundreds of megabytes, and only several GPUs need it.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstddef>

#include "device/gpu/api.hpp"

namespace cairn::CAIRN_VENDOR {

class Nccl {
 public:
  using Comm = struct OpaqueComm*;
  struct Id {
    std::array<Count, 16> words;
  };
  // The numbers of ncclInt8, ncclFloat64 and ncclSum.
  static constexpr int bytes = 0, doubles = 8, addition = 0;

  // Throws if the library is absent or too old.
  static const Nccl& get() {
    static const Nccl library;
    return library;
  }

  void check(int result) const {
    if (result != 0) throw Error(Status::device_error, collectives_library, " says: ", error_text_(result));
  }

  int (*make_id)(Id* id) = nullptr;
  int (*join)(Comm* comm, int ranks, Id id, int rank) = nullptr;
  int (*abort)(Comm comm) = nullptr;
  int (*begin_group)() = nullptr;
  int (*end_group)() = nullptr;
  int (*send)(const void* from, std::size_t count, int type, int rank, Comm comm, Stream stream) = nullptr;
  int (*receive)(void* to, std::size_t count, int type, int rank, Comm comm, Stream stream) = nullptr;
  int (*all_reduce)(const void* from, void* to, std::size_t count, int type, int operation, Comm comm,
                    Stream stream) = nullptr;

 private:
  Nccl() : handle_(dlopen(collectives_library, RTLD_NOW)) {
    if (handle_ == nullptr) throw Error(Status::device_error, dlerror());
    int (*get_version)(int* version) = nullptr;
    find(get_version, "ncclGetVersion");
    find(error_text_, "ncclGetErrorString");
    int version = 0;
    check(get_version(&version));
    if (version < 21800) throw Error(Status::device_error, collectives_library, " is older than 2.18");
    find(make_id, "ncclGetUniqueId");
    find(join, "ncclCommInitRank");
    find(abort, "ncclCommAbort");
    find(begin_group, "ncclGroupStart");
    find(end_group, "ncclGroupEnd");
    find(send, "ncclSend");
    find(receive, "ncclRecv");
    find(all_reduce, "ncclAllReduce");
  }

  template <class Function>
  void find(Function*& function, const char* name) const {
    function = reinterpret_cast<Function*>(dlsym(handle_, name));
    if (function == nullptr) throw Error(Status::device_error, collectives_library, " lacks ", name);
  }

  void* handle_;
  const char* (*error_text_)(int result) = nullptr;
};

}  // namespace cairn::CAIRN_VENDOR
