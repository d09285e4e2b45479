// A matrix whose pattern changes. Each row is a map from column to value, kept as a sorted run in an arena.
//
// A batch of edits that changes the pattern writes the rows that it touches anew, at the arena's end. Once the places
// that they left add up to half of the entries, all rows are packed again, which the batches so far have paid for.
#pragma once

#include <optional>

#include "sparse/csr.hpp"
#include "sparse/dynamic/transposed.hpp"
#include "sparse/rows/listing.hpp"
#include "sparse/triplets.hpp"

namespace cairn {

// As std::map's insert, [] +=, [] = and erase. The values are those of cairn_edit.
enum class Edit : std::int32_t { insert = 0, add = 1, set = 2, erase = 3 };

template <class Real>
struct EditBatch {
  TripletIndices indices;
  const Real* values = nullptr;  // not read where an edit erases
  Edit edit = Edit::set;         // of all, unless `edits` has one for each
  const Edit* edits = nullptr;
};

// Real is float or double. All arrays lie in the back end's memory.
template <class Real>
class DynamicMatrix {
 public:
  using Number = Real;

  DynamicMatrix(Context& context, Index rows, Index columns);

  Index rows() const { return rows_; }
  Index width() const { return width_; }
  Index nonzeros() const { return nonzeros_; }

  // Edits of one entry act in the batch's order. A batch that throws changes nothing.
  void edit(const EditBatch<Real>& batch);
  void clear();

  // y = A x, on vectors of Real or double, and y = A^T x. The first of each after an edit prepares it; later ones
  // only launch.
  template <class Operand>
  void apply(const Operand* x, Operand* y);
  void apply_transposed(const Real* x, Real* y);

  void list(const Listing<GlobalIndex, Real>& to) const;
  Csr to_csr() const;

 private:
  LooseLayout layout() const { return {starts_, ends_}; }
  LooseRows<Real> view() const { return {layout(), columns_, values_}; }
  RowOffsets packed_offsets() const { return {context_, layout(), rows_, nonzeros_}; }
  Index spare_places(Count nonzeros) const;
  Index capacity_for(Index used, Count nonzeros) const;
  void reserve(Index used, Count nonzeros);
  void pack();

  Context& context_;
  Index rows_, width_;
  Index nonzeros_ = 0;
  Index longest_ = 0;  // no row is longer
  Index used_ = 0;     // of the arena's places
  Array<Index> starts_, ends_;
  Array<Index> columns_;
  Array<Real> values_;

  std::optional<RowProduct> product_;
  std::optional<TransposedPattern> transposed_;
  std::optional<Array<Real>> transposed_values_;
};

}  // namespace cairn
