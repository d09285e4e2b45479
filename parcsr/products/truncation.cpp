#include "parcsr/products/truncation.hpp"

#include "sparse/truncation/truncation.hpp"

namespace cairn {

JoinedCsr truncate(Context& context, const JoinedCsr& matrix, TruncationRule rule, TruncationPath path) {
  JoinedCsr result = matrix;
  result.local = truncate(context, matrix.local, rule, column_order(context, matrix.columns, matrix.column_map), path);
  if (!rule.keeps_all()) drop_unused_ghosts(context, result);  // else the columns are still those of `matrix`
  return result;
}

ParCsr truncate(Context& context, const ParCsr& matrix, TruncationRule rule, TruncationPath path) {
  return split(context, truncate(context, join(matrix), rule, path));
}

}  // namespace cairn
