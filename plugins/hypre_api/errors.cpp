#include "plugins/hypre_api/errors.hpp"

#include <cstdio>
#include <new>
#include <set>

namespace cairn::hypre_api {
namespace {

// The flag's bits above HYPRE_ERROR_ARG hold the argument's position.
constexpr int position_shift = 3, position_bits = 31 << position_shift;

int position_in(HYPRE_Int flag) { return (flag & position_bits) >> position_shift; }

void report(HYPRE_Int code, const char* call, const char* cause) {
  error_flag() |= code;
  std::fprintf(stderr, "cairn: error in %s: %s\n", call, cause);
}

}  // namespace

HYPRE_Int& error_flag() {
  static HYPRE_Int flag = 0;
  return flag;
}

void report_failure(const char* call) noexcept {
  try {
    throw;
  } catch (const BadArgument& error) {
    error_flag() &= ~position_bits;
    report(HYPRE_ERROR_ARG | error.position() << position_shift, call, error.what());
  } catch (const Error& error) {
    report(error.status() == Status::out_of_memory ? HYPRE_ERROR_MEMORY : HYPRE_ERROR_GENERIC, call, error.what());
  } catch (const std::bad_alloc&) {
    report(HYPRE_ERROR_MEMORY, call, "out of host memory");
  } catch (const std::exception& error) {
    report(HYPRE_ERROR_GENERIC, call, error.what());
  } catch (...) {
    report(HYPRE_ERROR_GENERIC, call, "an exception of an unknown type");
  }
}

void warn_once(const std::string& topic, const std::string& text) {
  static std::set<std::string> topics;
  if (topics.insert(topic).second) std::fprintf(stderr, "cairn: warning: %s\n", text.c_str());
}

}  // namespace cairn::hypre_api

using namespace cairn::hypre_api;

HYPRE_Int HYPRE_GetError() { return error_flag(); }

HYPRE_Int HYPRE_CheckError(HYPRE_Int flag, HYPRE_Int code) { return flag & code; }

HYPRE_Int HYPRE_GetErrorArg() { return position_in(error_flag()); }

void HYPRE_DescribeError(HYPRE_Int flag, char* text) {
  guard(__func__, [&] {
    std::string words = flag == 0 ? "[No error] " : "";
    if (flag & HYPRE_ERROR_GENERIC) words += "[Generic error] ";
    if (flag & HYPRE_ERROR_MEMORY) words += "[Memory error] ";
    if (flag & HYPRE_ERROR_ARG) words += cairn::concatenate("[Error in argument ", position_in(flag), "] ");
    if (flag & HYPRE_ERROR_CONV) words += "[Method did not converge] ";
    words.copy(&argument(text, 2), words.size());
    text[words.size()] = '\0';
  });
}

HYPRE_Int HYPRE_ClearError(HYPRE_Int code) {
  error_flag() &= ~(code & HYPRE_ERROR_ARG ? code | position_bits : code);
  return 0;
}

HYPRE_Int HYPRE_ClearAllErrors() { return error_flag() = 0; }
