// What a builder was given and has yet to apply: a log for this rank's rows, and one for the others.
#pragma once

#include <optional>
#include <vector>

#include "parcsr/builder/log.hpp"
#include "parcsr/partition.hpp"

namespace cairn::building {

class Changes {
 public:
  // A vector has no `columns`.
  Changes(const Partition& rows, std::optional<IndexRange> columns);

  const Bounds& bounds() const { return bounds_; }

  // Each returns how many runs it skipped. The first takes a few runs from host memory without calling the back end,
  // and leaves anything else, faults included, to the second.
  std::optional<Index> try_to_note(Context& context, Update update, const RunsView& given, const double* values,
                                   Memory memory);
  Index put(Context& context, Update update, const Runs& given, const double* values);

  // Collective. Additions to other ranks' rows join their owners' logs.
  void deliver(Context& context);

  const Log& own(Context& context);
  // The same without the latest notes.
  const Log& own_so_far() const { return own_.log; }
  void clear_own() { own_.log = {}; }

 private:
  // A log, and the runs that follow it on the host.
  struct Queue {
    Log log;
    std::vector<Index> rows = {}, lengths = {}, columns = {};
    std::vector<std::uint8_t> adds = {};
    std::vector<double> values = {};

    void reserve_more(Count runs, Count terms);
  };

  bool is_sound(Update update, const RunsView& given, const double* values) const;
  void flush(Context& context, Whose whose);

  Partition rows_;
  Bounds bounds_;
  bool has_columns_;
  Queue own_, foreign_;
};

// Collective. `what` is "rows" or "columns".
Partition partition_in_32_bits(const Communicator& ranks, Count local_size, GlobalIndex origin, const char* what);

}  // namespace cairn::building
