// Runs the lanes of a group as fibers on one thread. Each lane runs alone from one collective to the next, which is as
// far from lockstep as a GPU can get, so a missing sync() gives a wrong answer in some order of the lanes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include "utilities/types.hpp"

namespace cairn::emulator {

enum class Order { forward, reverse, shuffled };

// Fills memory with words that are NaN as any floating-point type, and far out of range as an index.
void poison(void* memory, std::size_t bytes);

// As a default argument, the place of the call.
struct Site {
  const char* file;
  int line;

  static Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) { return {file, line}; }
};

struct Collective {
  const char* name;
  Site site;
  // Turns the arguments of all lanes into their results, in place.
  void (*complete)(void* const* arguments, int lanes);
};

class Scheduler {
 public:
  Scheduler(int lanes, Order order);
  ~Scheduler();

  int lanes() const;
  // 0 to count - 1, in the order in which they are to run.
  std::vector<Index> sequence(Index count);
  // Runs body(rank) on every lane. Throws if the lanes do not all reach the same collectives.
  void run_group(const std::function<void(int rank)>& body);
  // Called by a lane; returns once the collective is complete.
  void meet(int rank, const Collective& collective, void* argument);

 private:
  struct Lane;

  void start(int rank);
  void run_lanes();
  const Collective* common_collective() const;

  Order order_;
  std::minstd_rand random_;
  std::vector<Index> turns_;
  std::vector<void*> arguments_;
  std::vector<Lane> lanes_;
  const std::function<void(int)>* body_ = nullptr;
};

// A group's scratch memory, between two fences.
class Scratch {
 public:
  explicit Scratch(std::size_t bytes);

  // Poisoned anew.
  unsigned char* fresh();
  // Throws if a fence was written to.
  void check_fences() const;

 private:
  std::vector<unsigned char> memory_;
};

}  // namespace cairn::emulator
