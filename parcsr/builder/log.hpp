// Runs that wait to take effect, in the back end's memory and in the order given.
#pragma once

#include "parcsr/builder/log_kernels.hpp"
#include "parcsr/builder/runs.hpp"

namespace cairn::building {

enum class Update { set, add };
enum class Whose { own, foreign };

// A copy keeps the runs that it has while the original takes more.
struct Log {
  Index runs = 0, terms = 0;
  bool rows_ascend = true, columns_ascend = true;  // strictly
  bool finite = true;
  // Each may have room to spare.
  Array<Index> rows, offsets;
  Array<std::uint8_t> adds;
  Array<Index> columns;
  Array<double> values;

  LogView view() const { return {rows, offsets, adds, columns, values}; }
  // Whether it is a matrix in CSR, but for the rows that it lacks.
  bool sorted() const { return rows_ascend && columns_ascend; }

  // The arrays lie in the back end's memory. `each_adds` has a flag for each run, and goes before `update`.
  void append(Context& context, const Runs& given, Whose whose, const double* given_values, Update update,
              const std::uint8_t* each_adds = nullptr);

  // The runs' numbers by row, and within a row as given. It is empty if that is their order already.
  Array<Index> order_by_row(Context& context, IndexRange all_rows) const;
};

}  // namespace cairn::building
