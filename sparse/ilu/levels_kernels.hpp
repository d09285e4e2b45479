// Kernels that sort the rows of a triangular pattern into levels, and that run a step of work level by level.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// A level of so few items is no work for a launch of its own.
constexpr int narrow_level = 256;

struct CountReaders {
  CsrView pattern;
  Index* readers;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : pattern.entries(row)) atomic_add(readers + pattern.columns[k], 1);
  }
};

// Levels are peeled off from the last: a row joins the queue when all rows that read it have left. That way round it
// needs no transposed pattern.
struct Peeling {
  CsrView pattern;
  Index* readers;
  Index* queue;
  Index* tail;
  std::uint64_t* keys;  // of each row; they ascend from the first level to the last

  // Returns how many rows it has set free.
  CAIRN_KERNEL Index peel(Index place, Index level) const {
    const Index row = queue[place];
    keys[row] = ~static_cast<std::uint64_t>(level);
    Index freed = 0;
    for (const Index k : pattern.entries(row)) {
      if (atomic_add(readers + pattern.columns[k], -1) != 1) continue;
      queue[atomic_add(tail, 1)] = pattern.columns[k];
      ++freed;
    }
    return freed;
  }
};

// The level that is to be peeled next, and its places in the queue.
struct Front {
  Index level, first, last;

  CAIRN_ANYWHERE Index size() const { return last - first; }
  CAIRN_ANYWHERE Front next(Index freed) const { return {level + 1, last, last + freed}; }
};

struct QueueUnread {
  using Total = Index;
  Peeling peeling;
  Index* rows;

  CAIRN_KERNEL Index operator()(Index row) const {
    rows[row] = row;
    if (peeling.readers[row] != 0) return 0;
    peeling.queue[atomic_add(peeling.tail, 1)] = row;
    return 1;
  }
};

struct PeelLevel {
  using Total = Index;
  Peeling peeling;
  Front front;

  CAIRN_KERNEL Index operator()(Index item) const { return peeling.peel(front.first + item, front.level); }
};

// One group goes on until the levels end or become wide.
struct PeelNarrowLevels {
  using Widths = Lanes<narrow_level>;
  static constexpr Index widest = 4 * narrow_level;  // a launch for one level would have to be waited for
  Peeling peeling;
  Front start;
  Front* end;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index /*item*/) const {
    Front front = start;
    while (front.size() > 0 && front.size() <= widest) {
      Index freed = 0;
      for (const Index place : lanes.share({front.first, front.last})) freed += peeling.peel(place, front.level);
      front = front.next(lanes.sum(freed));
      lanes.sync();
    }
    if (lanes.leader()) *end = front;
  }
};

// From the sorted keys.
struct FindLevelBounds {
  const std::uint64_t* keys;
  Index rows, depth;
  Index* bounds;

  CAIRN_KERNEL void operator()(Index place) const {
    if (place == 0) bounds[depth] = rows;
    if (place == 0 || keys[place] != keys[place - 1]) bounds[depth - 1 - static_cast<Index>(~keys[place])] = place;
  }
};

// A Step is a kernel with groups. Its items are numbered in the order of the levels.
template <class Step>
struct RunLevel {
  using Widths = typename Step::Widths;
  Step step;
  Index first_item;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    step(lanes, first_item + item);
  }
};

// One group takes level after level, with a lane for each item.
template <class Step>
struct RunNarrowLevels {
  using Widths = Lanes<narrow_level>;
  Step step;
  const Index* bounds;
  Range levels;
  int items_per_row;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index /*item*/) const {
    for (const Index level : levels) {
      for (const Index item : lanes.share({bounds[level] * items_per_row, bounds[level + 1] * items_per_row})) {
        step(SingleLane(), item);
      }
      lanes.sync();
    }
  }
};

}  // namespace cairn
