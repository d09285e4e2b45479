// The processes that run the command. This class is one process alone; mpi_ranks.cpp overrides it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/library.hpp"

namespace cli {

struct Share {
  std::int64_t first, count;
};

class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  virtual std::string library() const { return "not started"; }
  virtual Context open(const std::string& backend) const {
    return make<Context>(cairn_context_create, backend.c_str());
  }

  virtual double sum(double value) const { return value; }
  virtual double max(double value) const { return value; }
  // Over the ranks before this one.
  virtual std::int64_t sum_before(std::int64_t /*value*/) const { return 0; }
  // Each rank has filled `count` values from `first` on, and gets all the others.
  virtual void share(double* /*values*/, std::int64_t /*first*/, std::int64_t /*count*/) const {}
  // Each rank's text, in rank order.
  virtual std::vector<std::string> gather(const std::string& text) const { return {text}; }
  // Throws, on every rank, the failure of the lowest rank that has one.
  virtual void raise_first(const std::optional<Failure>& failure) const {
    if (failure) throw Failure(*failure);
  }

  // This rank's rows, in whole blocks. The last rank also gets any that are left over.
  Share even_share(std::int64_t rows, int block_size) const {
    const auto bound = [&](int index) {
      return index == size() ? rows : rows / block_size * index / size() * block_size;
    };
    return {bound(rank()), bound(rank() + 1) - bound(rank())};
  }

  // Returns what `work` does. It must not communicate, and its failure on one rank is thrown on all.
  template <class Work>
  auto together(const Work& work) const {
    std::optional<decltype(work())> result;
    run_together([&] { result.emplace(work()); });
    return *std::move(result);
  }
  template <class Work>
  void run_together(const Work& work) const {
    std::optional<Failure> failure;
    try {
      work();
    } catch (const std::exception&) {
      failure = current_failure();
    }
    raise_first(failure);
  }
};

// Starts MPI only if a launcher started this process. Defined in builds with MPI.
std::unique_ptr<Ranks> join_launched_ranks();

}  // namespace cli
