#include "reservoir/wells.hpp"

#include "reservoir/wells_kernels.hpp"

namespace cairn {

Wells::Wells(Context& context, const WellsInput& input) : context_(context), list_(context, input) {
  const Communicator& ranks = context.ranks();
  Array<GlobalIndex> touched;  // by B and then by C
  Array<Index> numbers;
  ranks.together([&] {
    b_ = list_.checked_rows(context, input, input.b, input.cell_unknowns, "b");
    c_ = list_.checked_rows(context, input, input.c, input.cell_unknowns, "c");
    d_ = list_.checked_rows(context, input, input.d, input.segment_unknowns, "d");
    touched = Array<GlobalIndex>(context, checked_index(Count{b_.blocks()} + c_.blocks(), "perforations"));
    numbers = Array<Index>(context, touched.size());
    list_.check_cells(context, b_, input.b.columns, input.memory, "b", touched);
    list_.check_cells(context, c_, input.c.columns, input.memory, "c", touched.data() + b_.blocks());
    list_.check_segments(context, d_, input.d.columns, input.memory);
  });
  cells_ = PerforatedCells(context, list_.cells(), input.cell_unknowns, touched, numbers);
  b_.width = c_.width = cells_.count();
  b_.columns = numbers.slice(0, b_.blocks());
  c_.columns = numbers.slice(b_.blocks(), c_.blocks());
  ranks.together([&] {
    columns_of_c_ = BlockColumns(context, c_);
    segment_values_ = Array<double>(context, well_rows());
  });
  set_values(input.b.values, input.c.values, input.d.values, input.memory);
}

void Wells::set_values(const double* b, const double* c, const double* d, Memory memory) {
  const Phase phase(context_.timers(), "factors of wells");
  BlockCsr new_b, new_c;
  BatchedLu lu;
  context_.ranks().together([&] {
    new_b = list_.with_values(context_, b_, b, memory, "b");
    new_c = list_.with_values(context_, c_, c, memory, "c");
    const BlockCsr new_d = list_.with_values(context_, d_, d, memory, "d");
    const DenseBatch batch(context_, list_.unknown_bounds());
    launch(context_, batch.count(), SpreadSegments{new_d.view(), batch.view()},
           {smaller(larger(1, batch.largest), 256)});
    lu = BatchedLu(context_, batch);
    if (lu.singular().found())
      throw Error(Status::invalid_input, "d of ", list_.name(lu.singular().index), " is singular");
  });
  b_ = new_b;
  c_ = new_c;
  lu_ = lu;
}

void Wells::apply(const double* x, double* y) const {
  const Phase phase(context_.timers(), "wells", Phase::no_level, static_cast<double>(bytes()));
  cells_.gather(context_, x);
  multiply(context_, b_, cells_.values(), segment_values_);
  eliminate(segment_values_, y);
}

void Wells::eliminate(const double* r_w, double* r) const {
  lu_.solve(context_, r_w, segment_values_);
  columns_of_c_.multiply_transposed(context_, c_, segment_values_, cells_.values());
  cells_.subtract_from(context_, r);
}

void Wells::recover(const double* r_w, const double* x, double* x_w) const {
  cells_.gather(context_, x);
  copy(context_, r_w, well_rows(), segment_values_.data());
  multiply(context_, b_, cells_.values(), segment_values_, -1, 1);
  lu_.solve(context_, segment_values_, x_w);
}

}  // namespace cairn
