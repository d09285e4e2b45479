#include "sparse/dynamic/dynamic.hpp"

#include "device/scan.hpp"
#include "sparse/dynamic/edit_kernels.hpp"

namespace cairn {

template <class Real>
DynamicMatrix<Real>::DynamicMatrix(Context& context, Index rows, Index columns)
    : context_(context), rows_(rows), width_(columns), starts_(context, rows), ends_(context, rows) {
  clear();
}

template <class Real>
void DynamicMatrix<Real>::clear() {
  set_zero(context_, starts_);
  set_zero(context_, ends_);
  nonzeros_ = longest_ = used_ = 0;
  columns_ = {};
  values_ = {};
  product_.reset();
  transposed_.reset();
  transposed_values_.reset();
}

template <class Real>
void DynamicMatrix<Real>::edit(const EditBatch<Real>& batch) {
  const Index count = batch.indices.count;
  if (count == 0) return;
  const SortedTriplets sorted(context_, rows_, width_, batch.indices);
  const Array<Splice> splices(context_, count);
  const Array<Real> outcomes(context_, count);
  const Array<Index> lengths(context_, count + 1);
  const EditSurvey survey =
      reduce(context_, count, PlanSplices<Real>{view(), sorted.view(), batch, splices, outcomes, lengths});
  if (const Index k = survey.bad_edit.index; survey.bad_edit.found()) {
    throw Error(Status::invalid_input, "edits[", k, "] is ", static_cast<int>(read_back(context_, batch.edits + k)),
                ", which is no cairn_edit");
  }
  if (survey.not_finite.found()) throw sorted.not_finite(context_, survey.not_finite.index);

  transposed_values_.reset();
  if (survey.inserted == 0 && survey.erased == 0) {
    return launch(context_, count, OverwriteValues<Real>{splices, outcomes, values_});
  }
  product_.reset();
  transposed_.reset();
  const Index used = checked_index(used_ + survey.written, "entries and places that they left");
  const Index nonzeros = nonzeros_ + survey.inserted - survey.erased;
  reserve(used, nonzeros);
  scan_to_last(context_, lengths);
  launch(context_, count,
         WriteSplices<Real>{sorted.view(), splices, outcomes, lengths, used_, starts_, ends_, columns_, values_},
         lanes_to_copy(count, survey.written, survey.longest.value));
  used_ = used;
  nonzeros_ = nonzeros;
  longest_ = larger(longest_, survey.longest.value);
  if (used_ - nonzeros_ > spare_places(nonzeros_)) pack();
}

// How many places the rows may leave before they are packed. That passes over the empty rows too.
template <class Real>
Index DynamicMatrix<Real>::spare_places(Count nonzeros) const {
  return static_cast<Index>(nonzeros / 2 + rows_ / 8);
}

// With room for the places that may be left, and as much for the batch that then goes beyond them.
template <class Real>
Index DynamicMatrix<Real>::capacity_for(Index used, Count nonzeros) const {
  const Count wanted = larger<Count>(used, nonzeros + 2 * Count{spare_places(nonzeros)});
  return static_cast<Index>(smaller<Count>(wanted, INT32_MAX));
}

// The entries keep their places.
template <class Real>
void DynamicMatrix<Real>::reserve(Index used, Count nonzeros) {
  if (used <= columns_.size()) return;
  const Array<Index> columns(context_, capacity_for(used, nonzeros));
  const Array<Real> values(context_, columns.size());
  copy(context_, columns_.data(), used_, columns.data());
  copy(context_, values_.data(), used_, values.data());
  columns_ = columns;
  values_ = values;
}

// The batch has been applied, so a lack of memory here must not fail it. The next one tries again.
template <class Real>
void DynamicMatrix<Real>::pack() try {
  const RowOffsets packed = packed_offsets();
  const Array<Index> columns(context_, capacity_for(nonzeros_, nonzeros_));
  const Array<Real> values(context_, columns.size());
  packed.list(context_, view(), Listing<Index, Real>{nullptr, nullptr, columns, values, 0});
  copy(context_, packed.offsets.data(), rows_, starts_.data());
  copy(context_, packed.offsets.data() + 1, rows_, ends_.data());
  columns_ = columns;
  values_ = values;
  used_ = nonzeros_;
  longest_ = packed.longest;
} catch (const Error& error) {
  if (error.status() != Status::out_of_memory) throw;
}

template <class Real>
template <class Operand>
void DynamicMatrix<Real>::apply(const Operand* x, Operand* y) {
  if (!product_) product_ = loose_product(context_, layout(), rows_, nonzeros_, longest_);
  product_->apply(context_, view(), Operand{1}, x, Operand{0}, y);
}

template <class Real>
void DynamicMatrix<Real>::apply_transposed(const Real* x, Real* y) {
  if (!transposed_) transposed_.emplace(context_, layout(), columns_, rows_, width_, nonzeros_);
  if (!transposed_values_) transposed_values_ = transposed_->gather(context_, values_.data());
  transposed_->apply<Real>(context_, *transposed_values_, x, y);
}

template <class Real>
void DynamicMatrix<Real>::list(const Listing<GlobalIndex, Real>& to) const {
  packed_offsets().list(context_, view(), to);
}

template <class Real>
Csr DynamicMatrix<Real>::to_csr() const {
  const RowOffsets packed = packed_offsets();
  Csr csr = Csr::with_offsets(context_, width_, nonzeros_, packed.offsets);
  packed.list(context_, view(), Listing<Index, double>{nullptr, nullptr, csr.columns, csr.values, 0});
  return csr;
}

template class DynamicMatrix<float>;
template class DynamicMatrix<double>;
template void DynamicMatrix<float>::apply(const float*, float*);
template void DynamicMatrix<float>::apply(const double*, double*);
template void DynamicMatrix<double>::apply(const double*, double*);

}  // namespace cairn
