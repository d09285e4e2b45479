// A matrix whose rows are dealt to ranks. A ghost is a column that another rank owns and this rank's rows touch.
#pragma once

#include "parcsr/column_numbering.hpp"
#include "parcsr/partition.hpp"
#include "sparse/csr.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// The stored form. Both blocks are compact, and every ghost is used.
struct ParCsr {
  Partition rows, columns;
  Csr diag;                       // the owned columns, counted from the first of them
  Csr offd;                       // the ghosts, by their place in column_map; it has no arrays if there are none
  Array<GlobalIndex> column_map;  // ascending

  bool has_ghosts() const { return !column_map.empty(); }
};

// The form on which setup works, so that one kernel serves any number of ranks: each row is its diag entries followed
// by its offd entries, and ghost g is column columns.local_size() + g. Some ghosts may be unused.
struct JoinedCsr {
  Partition rows, columns;
  Csr local;
  Array<GlobalIndex> column_map;  // ascending
};

ColumnNumbering numbering(const Partition& columns, const Array<GlobalIndex>& column_map);

// Without ghosts neither copies a compact matrix.
JoinedCsr join(Context& context, const ParCsr& matrix);
ParCsr split(Context& context, const JoinedCsr& matrix);

// Removes the ghosts that no entry uses. The column array is changed in place.
void drop_unused_ghosts(Context& context, JoinedCsr& matrix);

// Global columns in the joined numbering.
struct LocalColumns {
  Array<Index> columns;
  Array<GlobalIndex> column_map;  // the ghosts among them, and those of `known_ghosts`
};
LocalColumns localize(Context& context, const Partition& partition, const Array<GlobalIndex>& columns,
                      const Array<GlobalIndex>& known_ghosts = {});
Array<GlobalIndex> globalize(Context& context, const Partition& partition, const Array<GlobalIndex>& column_map,
                             const Array<Index>& columns);

ColumnOrder column_order(Context& context, const Partition& columns, const Array<GlobalIndex>& column_map);

}  // namespace cairn
