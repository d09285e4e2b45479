// A caller's compressed rows: CSR or block CSR, whole or as diag and offd. cairn/import.h says what they may hold.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "parcsr/assembly/row_input_kernels.hpp"
#include "parcsr/assembly/typed_array.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

struct TypedCsr {
  TypedArray offsets, columns, values;
};

struct OffdInput {
  TypedCsr entries;
  Count ghosts = 0;
  TypedArray column_map;
};

struct RowInput {
  TypedCsr entries;  // with global columns, unless there is an offd part
  std::optional<OffdInput> offd = {};
  int block_size = 1;
  bool blocks_by_column = false;
};

// Throws unless the first `size` indices lie in `allowed`. `whereabouts(k)` helps the caller to find entry k, and
// `counted` says what is counted, such as "the matrix has 8 columns".
void require_within(Context& context, const ReadableIntegers& indices, Index size, IndexRange allowed, const char* name,
                    const std::function<std::string(Index)>& whereabouts, const std::string& counted);

// The pattern of a RowInput, checked, with its columns in the joined numbering. Nothing here communicates.
class CheckedRows {
 public:
  // The partitions count blocks.
  CheckedRows(Context& context, const Partition& rows, const Partition& columns, int base, const RowInput& input);

  // It lasts as long as this object and the caller's arrays.
  const GivenRows& view() const { return view_; }
  Index terms() const { return terms_; }
  // Of scalar columns, ascending.
  const Array<GlobalIndex>& column_map() const { return column_map_; }

 private:
  struct Part {
    ReadableIntegers offsets, columns;
    Index blocks = 0;
  };
  struct PartNames {
    const char *offsets, *columns;
  };

  Part checked_part(const TypedCsr& given, PartNames names, IndexRange allowed, const std::string& counted) const;
  LocalColumns localized(const ReadableIntegers& global_columns, Index size) const;
  void take_whole(const TypedCsr& given);
  void take_split(const TypedCsr& diag, const OffdInput& offd);
  std::string all_columns() const;

  Context& context_;
  Partition rows_, columns_;
  Part diag_, offd_;
  Array<Index> joined_columns_;  // of the part that may have ghosts
  Array<GlobalIndex> column_map_;
  GivenRows view_;
  Index terms_ = 0;
};

}  // namespace cairn
