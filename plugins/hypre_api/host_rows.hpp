// One rank's rows on the host, while the caller sets and adds to their entries. Rows and columns count from 0.
#pragma once

#include <cstdint>
#include <vector>

#include "plugins/hypre_api/layout.hpp"

namespace cairn::hypre_api {

class HostRows {
 public:
  // Each row's columns ascend.
  struct Csr {
    std::vector<std::int64_t> offsets, columns;
    std::vector<double> values;
  };

  explicit HostRows(Csr stored);

  void put(Index row, Index column, double value, Update update);
  void fill(double value);
  double get(Index row, Index column);
  const Csr& csr();

  // Whether it has entries that it was not made with.
  bool grown() const { return grown_; }

 private:
  struct Change {
    std::uint32_t row : 31, adds : 1;
    Index column;
    double value;
  };

  double* find(Index row, Index column);
  bool store_at_end(Index row, Index column, double value);
  void extend_to(std::size_t rows);
  void merge();

  std::size_t rows_;
  Csr stored_;                   // its offsets may stop before the empty rows at the end
  std::vector<Change> waiting_;  // for entries that are not stored yet, in the order given
  bool grown_ = false;
};

}  // namespace cairn::hypre_api
