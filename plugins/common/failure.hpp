// Failures: exceptions within a plugin, and a status with a message at its edge.
#pragma once

#include <cairn_mpi.h>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace cairn::plugin {

class Failure : public std::runtime_error {
 public:
  Failure(cairn_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  cairn_status status() const { return status_; }

 private:
  cairn_status status_;
};

[[noreturn]] inline void refuse(const std::string& reason) { throw Failure(CAIRN_INVALID_INPUT, reason); }

// Throws the failure of a call to the C API.
inline void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw Failure(status, cairn_last_error());
}

// Of a fixed size, so that it can report a lack of memory, and travel as bytes.
struct Outcome {
  Outcome() = default;
  Outcome(cairn_status code, const char* text) : status(code) {
    std::snprintf(message.data(), message.size(), "%s", text);
  }

  cairn_status status = CAIRN_SUCCESS;
  std::array<char, 1024> message{};
};

template <class Work>
Outcome attempt(const Work& work) noexcept {
  try {
    work();
    return {};
  } catch (const Failure& failure) {
    return {failure.status(), failure.what()};
  } catch (const std::bad_alloc&) {
    return {CAIRN_OUT_OF_MEMORY, "out of host memory"};
  } catch (const std::exception& error) {
    return {CAIRN_INTERNAL_ERROR, error.what()};
  }
}

// Collective.
inline bool on_all(MPI_Comm ranks, bool holds) {
  int all = holds ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_LAND, ranks);
  return all != 0;
}

// Collective. If the work fails on any rank, throws the lowest such rank's failure on all.
template <class Work>
void together(MPI_Comm ranks, const Work& work) {
  Outcome outcome = attempt(work);
  int rank = 0, size = 0;
  MPI_Comm_rank(ranks, &rank);
  MPI_Comm_size(ranks, &size);
  int first_failed = outcome.status == CAIRN_SUCCESS ? size : rank;
  MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, ranks);
  if (first_failed == size) return;
  MPI_Bcast(&outcome, sizeof(outcome), MPI_BYTE, first_failed, ranks);
  throw Failure(outcome.status, outcome.message.data());
}

}  // namespace cairn::plugin
