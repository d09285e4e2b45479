// Checks the arrays in which a caller gives wells. cairn.h documents what they may hold.
#pragma once

#include <string>
#include <vector>

#include "parcsr/partition.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

// A row of blocks for each segment.
struct BlockRowsInput {
  const GlobalIndex* offsets = nullptr;
  const GlobalIndex* columns = nullptr;
  const double* values = nullptr;
};

struct WellsInput {
  Count local_cells = 0;
  int cell_unknowns = 1;
  Count local_wells = 0;
  const GlobalIndex* segment_offsets = nullptr;
  int segment_unknowns = 1;
  BlockRowsInput b, c, d;
  int base = 0;
  Memory memory = Memory::host;
};

// One rank's wells and segments. Only the constructor is collective; the others throw on their own rank.
class WellList {
 public:
  WellList(Context& context, const WellsInput& input);

  const Partition& cells() const { return cells_; }
  Index segments() const { return segment_bounds_.back(); }
  // Where each well's unknowns start, and the last one's end.
  std::vector<Index> unknown_bounds() const;
  // Such as "well 7", counted over all ranks from the base.
  std::string name(Index well) const;

  // A matrix with neither columns nor values yet. `matrix_name` is "b", "c" or "d".
  BlockCsr checked_rows(Context& context, const WellsInput& input, const BlockRowsInput& rows, int block_width,
                        const char* matrix_name) const;
  // Both write the columns from 0, to `cells` or into `d`.
  void check_cells(Context& context, const BlockCsr& matrix, const GlobalIndex* columns, Memory memory,
                   const char* matrix_name, GlobalIndex* cells) const;
  void check_segments(Context& context, const BlockCsr& d, const GlobalIndex* columns, Memory memory) const;
  // The matrix with a copy of the caller's values.
  BlockCsr with_values(Context& context, BlockCsr matrix, const double* values, Memory memory,
                       const char* matrix_name) const;

 private:
  Array<Index> checked_offsets(Context& context, const GlobalIndex* offsets, Index rows, Memory memory,
                               const std::string& array_name) const;
  Index well_of_block(Context& context, const BlockCsr& matrix, Index block) const;

  int base_, segment_unknowns_;
  Partition cells_, wells_;
  std::vector<Index> segment_bounds_;
};

}  // namespace cairn
