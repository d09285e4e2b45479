// A matrix whose rows are dealt to ranks. A ghost is a column that another rank owns and this rank's rows touch.
#pragma once

#include "parcsr/column_map.hpp"
#include "parcsr/column_numbering.hpp"
#include "parcsr/partition.hpp"
#include "sparse/csr.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// The stored form. Every ghost is used. The arrays of `diag` are those of the compact joined form: each row's ghost
// entries lie in the gap behind it, and `offd` is a compact copy of them.
struct ParCsr {
  Partition rows, columns;
  Csr diag;  // the owned columns, counted from the first of them
  Csr offd;  // the ghosts, by their place in column_map; it has no arrays if there are none
  ColumnMap column_map;
  Array<Index> joined_offsets;  // empty without ghosts, where `diag` has no gaps

  bool has_ghosts() const { return !column_map.empty(); }
  // On this rank, since `former` was taken from diag.values.
  bool has_other_values(const Array<double>::Identity& former) const {
    return diag.rows > 0 && !former.is(diag.values);
  }
};

// The form on which setup works, so that one kernel serves any number of ranks: each row is its diag entries followed
// by its offd entries, and ghost g is column columns.local_size() + g. Some ghosts may be unused.
struct JoinedCsr {
  Partition rows, columns;
  Csr local;
  ColumnMap column_map;
};

ColumnNumbering numbering(const Partition& columns, const Array<GlobalIndex>& column_map);

// Shares the matrix's arrays.
JoinedCsr join(const ParCsr& matrix);
// Shares the arrays of a compact matrix, but for the columns if some ghosts are unused.
ParCsr split(Context& context, const JoinedCsr& matrix);

// The ghosts that a matrix uses, or some more rows with its columns do. A wait before map() spares that its own.
class UsedGhosts {
 public:
  UsedGhosts(Context& context, const JoinedCsr& matrix, const Csr& more_rows = {});
  // It has been sent ahead, for the halo that comes next.
  ColumnMap map(Context& context) const;

 private:
  Array<GlobalIndex> ghosts_;  // with room to spare
  Readout<GlobalIndex> sent_;
  Readout<Index> count_;
};

// Removes the ghosts that no entry uses. The column array is changed in place.
void drop_unused_ghosts(Context& context, JoinedCsr& matrix, const UsedGhosts& used);
void drop_unused_ghosts(Context& context, JoinedCsr& matrix);

// Takes the columns of `local` from one column map to another, in place. One map must hold all ghosts of the other, and
// each all that the entries use.
void renumber_ghosts(Context& context, const Partition& columns, const Array<GlobalIndex>& from,
                     const Array<GlobalIndex>& to, Csr& local);

// The ghosts among some global columns, as a column map. The list is used up.
ColumnMap ghosts_among(Context& context, const Partition& partition, const Array<GlobalIndex>& list);

// Global columns in the joined numbering.
struct LocalColumns {
  Array<Index> columns;
  Array<GlobalIndex> column_map;  // the ghosts among them
};
LocalColumns localize(Context& context, const Partition& partition, const Array<GlobalIndex>& columns);
Array<GlobalIndex> globalize(Context& context, const Partition& partition, const Array<GlobalIndex>& column_map,
                             const Array<Index>& columns);

ColumnOrder column_order(Context& context, const Partition& columns, const ColumnMap& column_map);

}  // namespace cairn
