#include "cli/run.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <string>

#include "cli/library.hpp"
#include "plugins/run/settings.hpp"

namespace cli {
namespace {

namespace takeover = cairn::takeover;

constexpr const char* usage = R"(Run an unchanged program with Cairn in the place of hypre's BoomerAMG
Usage: cairn run [--set NAME=VALUE]... PROGRAM [ARGUMENT]...

Options:
  -h,--help          Print this help message and exit
  --set NAME=VALUE   Set one of the options that 'cairn options' lists, or one of these:
                       backend=auto|host|cuda|hip      where Cairn works
                       hypre_settings=ignore|follow    whether the program's coarsening and smoother hold
                       petsc_types=hypre,gamg          which of PETSc's preconditioners are to mean Cairn

On several ranks, start it as 'mpirun -n 4 cairn run PROGRAM'.
)";

[[noreturn]] void refuse(const std::string& reason) { throw Failure(CAIRN_INVALID_INPUT, reason); }

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

void set_variable(const char* name, const std::string& first, char between, const std::string& second) {
  setenv(name, (first.empty() || second.empty() ? first + second : first + between + second).c_str(), 1);
}

// Cairn's other libraries lie beside libcairn. Empty if this one was not built.
std::string library(const char* name) {
  Dl_info place{};
  dladdr(cairn_version(), &place);
  const auto path = std::filesystem::canonical(place.dli_fname).replace_filename(name);
  if (!std::filesystem::exists(path)) return "";
  if (path.string().find_first_of(" :") != std::string::npos) {
    refuse("the loader cannot take " + path.string() + ", whose path has a space or a colon");
  }
  return path;
}

// What the program's own PETSC_OPTIONS say comes later, and so holds.
void prepare_petsc(const takeover::Settings& settings) {
  const std::string plugin = library("libcairn_petsc.so");
  if (plugin.empty()) refuse("petsc_types needs the PETSc plugin, and this Cairn was built without PETSc");
  set_variable("PETSC_OPTIONS", "-dll_append " + plugin + " -cairn_replace " + settings.petsc_types, ' ',
               variable("PETSC_OPTIONS"));
}

void prepare_environment(const std::string& added_settings) {
  set_variable(takeover::settings_variable, variable(takeover::settings_variable), ' ', added_settings);
  takeover::Settings settings;
  try {
    settings = takeover::read_settings(variable(takeover::settings_variable));
  } catch (const std::invalid_argument& error) {
    refuse(error.what());
  }
  if (!settings.petsc_types.empty()) prepare_petsc(settings);
  const std::string front = library("libcairn_run.so");
  if (front.empty() && settings.petsc_types.empty()) {
    refuse("this Cairn was built without hypre; build it with MPI, and with the program's hypre in CMAKE_PREFIX_PATH");
  }
  set_variable("LD_PRELOAD", variable("LD_PRELOAD"), ':', front);
}

}  // namespace

void run_program(int count, char** arguments) {
  std::string settings;
  int next = 0;
  for (; next < count && arguments[next][0] == '-'; ++next) {
    const std::string flag = arguments[next];
    if (flag == "--") {
      ++next;
      break;
    }
    if (flag == "--help" || flag == "-h") {
      std::cout << usage;
      return;
    }
    if (flag == "--set" && next + 1 < count) {
      settings += std::string(" ") + arguments[++next];
    } else if (flag.rfind("--set=", 0) == 0) {
      settings += " " + flag.substr(flag.find('=') + 1);
    } else {
      refuse("expected --set NAME=VALUE or a program, not '" + flag + "'; 'cairn run --help' shows the usage");
    }
  }
  if (next == count) refuse("expected a program, as in 'cairn run ./simulation input.dat'");
  prepare_environment(settings.empty() ? "" : settings.substr(1));
  execvp(arguments[next], arguments + next);
  throw Failure(CAIRN_FILE_ERROR, std::string("cannot run ") + arguments[next] + ": " + std::strerror(errno));
}

}  // namespace cli
