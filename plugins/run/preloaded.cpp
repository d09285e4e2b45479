// The linkage of a front that the loader has put before hypre.
#include <HYPRE_config.h>
#include <dlfcn.h>
#include <link.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "plugins/run/linkage.hpp"

namespace cairn::takeover {
namespace {

constexpr const char* rebuild = "; build Cairn against the program's";

std::string file_of(const void* symbol) {
  Dl_info place{};
  return dladdr(symbol, &place) != 0 && place.dli_fname != nullptr ? place.dli_fname : "";
}

// Python loads each extension's libraries apart from the global ones, where RTLD_NEXT does not look.
void* find_hypre() {
  std::vector<std::string> loaded;
  const auto list = [](dl_phdr_info* library, std::size_t /*size*/, void* names) {
    static_cast<std::vector<std::string>*>(names)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(list, &loaded);
  for (const std::string& name : loaded) {
    void* const library = dlopen(name.empty() ? nullptr : name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    const void* const symbol = library != nullptr ? dlsym(library, "hypre_BoomerAMGCreate") : nullptr;
    if (library != nullptr) dlclose(library);
    // The engine names no hypre of its own, and so needs this one among the global libraries.
    if (symbol != nullptr) return dlopen(file_of(symbol).c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  }
  return nullptr;
}

void* hypre() {
  static void* const library = find_hypre();
  return library;
}

void* symbol_of_hypre(const char* name) { return hypre() != nullptr ? dlsym(hypre(), name) : nullptr; }

std::string describe(const std::string& version, bool wide_integers, bool on_gpu) {
  return "hypre " + version + (wide_integers ? " with 64-bit integers" : "") + (on_gpu ? " for GPUs" : "");
}

std::string the_programs_hypre() {
  using VersionNumber = Code (*)(Code*, Code*, Code*, Code*);
  const auto ask = reinterpret_cast<VersionNumber>(symbol_of_hypre("HYPRE_VersionNumber"));
  if (ask == nullptr) return "a hypre that does not tell its version";
  // Integers of 32 bits leave half of each as it was.
  std::array<Code, 4> numbers{-1, -1, -1, -1};
  ask(numbers.data(), &numbers[1], &numbers[2], &numbers[3]);
  const auto part = [&](int k) { return std::to_string(static_cast<std::int32_t>(numbers[k])); };
  return describe(part(0) + "." + part(1) + "." + part(2), numbers[0] >= 0,
                  symbol_of_hypre("hypre_CSRMatrixMatvecDevice") != nullptr);
}

std::string the_hypre_built_for() {
  bool wide_integers = false, on_gpu = false;
#ifdef HYPRE_BIGINT
  wide_integers = true;
#endif
#if defined(HYPRE_USING_GPU) || defined(HYPRE_USING_DEVICE_OPENMP)
  on_gpu = true;
#endif
  return describe(HYPRE_RELEASE_VERSION, wide_integers, on_gpu);
}

// MPI libraries of one soname have the same handles.
std::string mpi_obstacle() {
  const void* used = symbol_of_hypre("PMPI_Init");
  if (used == nullptr) used = dlsym(RTLD_DEFAULT, "PMPI_Init");
  if (used == nullptr) return "the program's hypre has no MPI";
  void* const built_for = dlopen(CAIRN_MPI_SONAME, RTLD_LAZY | RTLD_NOLOAD);
  if (built_for != nullptr && dlsym(built_for, "PMPI_Init") == used) return "";
  return "the program's MPI is " + file_of(used) + ", but Cairn was built for " CAIRN_MPI_SONAME + rebuild;
}

}  // namespace

void* find_real(const char* name) {
  void* real = dlsym(RTLD_NEXT, name);
  if (real == nullptr) real = symbol_of_hypre(name);
  if (real != nullptr) return real;
  std::fprintf(stderr, "cairn: the program calls %s, but has loaded no hypre that defines it\n", name);
  std::_Exit(127);  // as the loader would
}

Engine* load_engine(const Front& front, std::string& obstacle) {
  if (const std::string used = the_programs_hypre(); used != the_hypre_built_for()) {
    obstacle = "the program has " + used + ", but Cairn was built for " + the_hypre_built_for() + rebuild;
  } else {
    obstacle = mpi_obstacle();
  }
  if (!obstacle.empty()) return nullptr;
  const std::string own_file = file_of(reinterpret_cast<const void*>(&file_of));
  const std::string engine_file = own_file.substr(0, own_file.rfind('/') + 1) + CAIRN_ENGINE_FILE;
  void* const library = dlopen(engine_file.c_str(), RTLD_NOW | RTLD_NODELETE);
  if (library == nullptr) {
    obstacle = dlerror();
    return nullptr;
  }
  return reinterpret_cast<decltype(&cairn_takeover_open)>(dlsym(library, "cairn_takeover_open"))(front, obstacle);
}

}  // namespace cairn::takeover
