#include "sparse/dynamic/transposed.hpp"

#include "sparse/dynamic/transposed_kernels.hpp"
#include "sparse/rows/listing.hpp"
#include "sparse/triplets.hpp"

namespace cairn {

TransposedPattern::TransposedPattern(Context& context, LooseLayout layout, const Index* columns, Index rows,
                                     Index width, Index nonzeros)
    : offsets_(context, width + 1), rows_(context, nonzeros), places_(context, nonzeros) {
  const RowOffsets packed(context, layout, rows, nonzeros);
  const Array<std::uint64_t> keys(context, nonzeros);
  launch(context, rows, MakeColumnKeys{layout, columns, packed.offsets, keys, places_}, packed.shape);
  context.runtime().sort(context, keys, places_, nonzeros, index_bits(width));

  const Array<Index> sorted_columns(context, nonzeros);
  launch(context, nonzeros, SplitColumnKeys{keys, rows_, sorted_columns});
  launch(context, width + 1, FindColumnOffsets{sorted_columns, nonzeros, offsets_});
  product_ = loose_product(context, this->layout(), width, nonzeros, rows);
}

template <class Real>
Array<Real> TransposedPattern::gather(Context& context, const Real* values) const {
  Array<Real> gathered(context, places_.size());
  launch(context, static_cast<Index>(places_.size()), GatherValues<Real>{values, places_, gathered});
  return gathered;
}

template Array<float> TransposedPattern::gather(Context&, const float*) const;
template Array<double> TransposedPattern::gather(Context&, const double*) const;

}  // namespace cairn
