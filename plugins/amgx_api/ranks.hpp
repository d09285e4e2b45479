// The processes that share a matrix. This class is one process alone; mpi_ranks.cpp overrides it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/owned.hpp"
#include "plugins/amgx_api/errors.hpp"

namespace cairn::amgx {

using Numbers = std::vector<std::int64_t>;

// All but rank() and size() are collective.
class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  virtual Owned<cairn_context> open(const std::string& backend) const {
    return Owned<cairn_context>(get<cairn_context*>(cairn_context_create, backend.c_str()));
  }

  virtual double sum(double value) const { return value; }
  virtual double max(double value) const { return value; }
  // Each rank's first row, and then the number of all.
  virtual Numbers row_offsets(std::int64_t own_rows) const { return {0, own_rows}; }
  // Sends a list to each rank, and returns the list from each.
  virtual std::vector<Numbers> exchange(const std::vector<Numbers>& lists) const { return lists; }
  // The text of rank `from`, on the first rank.
  virtual std::string fetch(const std::string& text, int /*from*/) const { return text; }

  // The work must not communicate. Its failure on one rank is thrown on all.
  template <class Work>
  void together(const Work& work) const {
    std::optional<Failure> failure;
    try {
      work();
    } catch (const std::exception&) {
      failure = current_failure();
    }
    const double lowest = -max(failure ? -rank() : -size());
    if (lowest < size()) raise(failure, static_cast<int>(lowest));
  }

 private:
  virtual void raise(const std::optional<Failure>& failure, int /*from*/) const { throw Failure(failure.value()); }
};

// `communicator` points to an MPI_Comm.
std::shared_ptr<Ranks> join_ranks(void* communicator);

[[noreturn]] void abort_all_ranks(int status);

}  // namespace cairn::amgx
