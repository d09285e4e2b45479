#include "sparse/dense/batched_lu.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"

namespace cairn {

DenseBatch::DenseBatch(Context& context, std::vector<Index> row_bounds)
    : host_bounds(std::move(row_bounds)), bounds(upload(context, host_bounds)) {
  std::vector<Count> host_starts{0};
  for (Index m = 0; m < count(); ++m) {
    const Index rows = host_bounds[m + 1] - host_bounds[m];
    largest = larger(largest, rows);
    host_starts.push_back(host_starts.back() + Count{rows} * rows);
  }
  starts = upload(context, host_starts);
  values = zeros<double>(context, host_starts.back());
}

BatchedLu::BatchedLu(Context& context, const DenseBatch& matrices)
    : count_(matrices.count()),
      lanes_(matrices.largest <= BandStrip::most_columns ? 32 : 256),
      bounds_(matrices.bounds) {
  const Count rows = matrices.host_bounds.back();
  sources_ = Array<Index>(context, rows);
  scales_ = Array<double>(context, rows);
  work_ = Array<double>(context, 2 * rows);
  const Array<Index> lists(context, 2 * rows);
  singular_ = reduce(context, count_, FactorDense{matrices.view(), scales_, sources_, work_, lists}, {lanes_});
  if (!singular_.found()) cut_into_strips(context, matrices);
}

void BatchedLu::cut_into_strips(Context& context, const DenseBatch& factors) {
  std::vector<BandStrip> strips;
  std::vector<Index> strip_bounds{0};
  Count most_strip_rows = 0;
  for (Index m = 0; m < count_; ++m) {
    const Index rows = factors.host_bounds[m + 1] - factors.host_bounds[m];
    const Index tiles = divide_up(rows, BandStrip::most_columns);
    for (Index k = 0; k < 2 * tiles; ++k) {
      const Index first = (k < tiles ? k : 2 * tiles - 1 - k) * BandStrip::most_columns;
      strips.push_back({m, k < tiles, {first, smaller(first + BandStrip::most_columns, rows)}, {}});
    }
    most_strip_rows += Count{tiles + 1} * rows;
    strip_bounds.push_back(static_cast<Index>(strips.size()));
  }
  checked_index(most_strip_rows, "rows of strips of dense factors");
  const Index count = strip_bounds.back();
  strips_ = upload(context, strips);
  strip_bounds_ = upload(context, strip_bounds);
  strip_places_ = zeros<Index>(context, count + 1);
  launch(context, count, MeasureStrip{factors.view(), strips_, strip_places_}, {32});
  values_ = Array<double>(context, Count{scan_and_sum(context, strip_places_)} * BandStrip::most_columns);
  launch(context, count, FillStrip{factors.view(), {strips_, strip_places_, values_}}, {32});
}

void BatchedLu::solve(Context& context, const double* b, double* x) const {
  launch(context, count_,
         SolveByStrips{bounds_, scales_, sources_, strip_bounds_, {strips_, strip_places_, values_}, work_, b, x},
         {lanes_});
}

}  // namespace cairn
