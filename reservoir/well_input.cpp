#include "reservoir/well_input.hpp"

#include <algorithm>

#include "device/launch.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/assembly/row_input_kernels.hpp"
#include "parcsr/vector_kernels.hpp"
#include "reservoir/wells_kernels.hpp"
#include "sparse/dense/batched_lu.hpp"

namespace cairn {
namespace {

void require_block_side(int unknowns, const char* name) {
  constexpr int most = 64;
  if (unknowns < 1 || unknowns > most) {
    throw Error(Status::invalid_input, name, " must be from 1 to ", most, ", not ", unknowns);
  }
}

// The run of `bounds` that holds `index`.
Index run_of(const std::vector<Index>& bounds, Index index) {
  return static_cast<Index>(std::upper_bound(bounds.begin(), bounds.end(), index) - bounds.begin()) - 1;
}

}  // namespace

WellList::WellList(Context& context, const WellsInput& input)
    : base_(input.base), segment_unknowns_(input.segment_unknowns) {
  const Communicator& ranks = context.ranks();
  ranks.together([&] {
    require_base(base_);
    require_block_side(input.cell_unknowns, "cell_unknowns");
    require_block_side(segment_unknowns_, "segment_unknowns");
    checked_index(Count{checked_size(input.local_cells, "cells")} * input.cell_unknowns, "unknowns of cells");
    checked_size(input.local_wells, "wells");
  });
  const Count stated = (input.cell_unknowns * 128 + segment_unknowns_) * 2 + base_;
  if (ranks.any(stated != ranks.max(stated))) {
    throw Error(Status::invalid_input, "cell_unknowns, segment_unknowns and base must be the same on all ranks");
  }
  cells_ = Partition(ranks, static_cast<Index>(input.local_cells));
  wells_ = Partition(ranks, static_cast<Index>(input.local_wells));
  ranks.together([&] {
    const Index wells = wells_.local_size();
    segment_bounds_ =
        download(context, checked_offsets(context, input.segment_offsets, wells, input.memory, "segment_offsets"));
    for (Index well = 0; well < wells; ++well) {
      const Count unknowns = Count{segment_bounds_[well + 1] - segment_bounds_[well]} * segment_unknowns_;
      if (unknowns <= DenseBatch::most_rows) continue;
      throw Error(Status::too_large, name(well), " has ", unknowns, " unknowns, but the limit is ",
                  DenseBatch::most_rows);
    }
    checked_index(Count{segments()} * segment_unknowns_, "unknowns of wells");
  });
}

std::vector<Index> WellList::unknown_bounds() const {
  std::vector<Index> bounds = segment_bounds_;
  for (Index& bound : bounds) bound *= segment_unknowns_;
  return bounds;
}

std::string WellList::name(Index well) const { return concatenate("well ", wells_.first() + well + base_); }

Array<Index> WellList::checked_offsets(Context& context, const GlobalIndex* offsets, Index rows, Memory memory,
                                       const std::string& array_name) const {
  if (rows == 0 && offsets == nullptr) return zeros<Index>(context, 1);
  require_array(offsets, rows + 1, array_name.c_str());
  const Array<GlobalIndex> wide = readable(context, offsets, rows + 1, memory);
  const FirstIndex bad = reduce(context, rows + 1, FindBadOffset{{wide.data(), true}, base_});
  if (bad.found()) {
    throw Error(Status::invalid_input, array_name, "[", bad.index, "] is ", read_back(context, wide.data() + bad.index),
                context.ranks().alone() ? "" : concatenate(" on rank ", context.ranks().rank()),
                "; offsets start at the base, ", base_, ", and do not fall");
  }
  checked_index(read_back(context, wide.data() + rows) - base_, ("items of " + array_name).c_str());
  Array<Index> narrow(context, rows + 1);
  launch(context, rows + 1, SubtractBase<Index>{{wide.data(), true}, base_, narrow});
  return narrow;
}

Index WellList::well_of_block(Context& context, const BlockCsr& matrix, Index block) const {
  return run_of(segment_bounds_, run_of(download(context, matrix.offsets), block));
}

BlockCsr WellList::checked_rows(Context& context, const WellsInput& input, const BlockRowsInput& rows, int block_width,
                                const char* matrix_name) const {
  const BlockShape shape{segment_unknowns_, block_width};
  const Array<Index> offsets =
      checked_offsets(context, rows.offsets, segments(), input.memory, concatenate(matrix_name, ".offsets"));
  const Count blocks = read_back(context, offsets.data() + segments());
  checked_index(blocks * shape.size(), "values of wells");
  require_array(rows.columns, blocks, concatenate(matrix_name, ".columns").c_str());
  return {segments(), 0, shape, offsets, {context, blocks}, {}};
}

void WellList::check_cells(Context& context, const BlockCsr& matrix, const GlobalIndex* columns, Memory memory,
                           const char* matrix_name, GlobalIndex* cells) const {
  const Array<GlobalIndex> wide = readable(context, columns, matrix.blocks(), memory);
  const FirstIndex bad =
      reduce(context, matrix.blocks(), FindIndexOutside{{wide.data(), true}, {base_, cells_.global_size() + base_}});
  if (bad.found()) {
    throw Error(Status::invalid_input, matrix_name, " of ", name(well_of_block(context, matrix, bad.index)),
                " names cell ", read_back(context, wide.data() + bad.index), ", but there are ", cells_.global_size(),
                ", counting from ", base_);
  }
  launch(context, matrix.blocks(), SubtractBase<GlobalIndex>{{wide.data(), true}, base_, cells});
}

void WellList::check_segments(Context& context, const BlockCsr& d, const GlobalIndex* columns, Memory memory) const {
  const Array<GlobalIndex> wide = readable(context, columns, d.blocks(), memory);
  const FirstIndex bad = reduce(context, wells_.local_size(),
                                FindSegmentOutside{upload(context, segment_bounds_), d.offsets, wide, base_}, {32});
  if (bad.found()) {
    const Index well = well_of_block(context, d, bad.index);
    throw Error(Status::invalid_input, "d of ", name(well), " names segment ",
                read_back(context, wide.data() + bad.index), ", but that well has ",
                segment_bounds_[well + 1] - segment_bounds_[well], ", counting from ", base_);
  }
  launch(context, d.blocks(), SubtractBase<Index>{{wide.data(), true}, base_, d.columns});
}

BlockCsr WellList::with_values(Context& context, BlockCsr matrix, const double* values, Memory memory,
                               const char* matrix_name) const {
  const Index count = matrix.blocks() * matrix.shape.size();
  require_array(values, count, concatenate(matrix_name, ".values").c_str());
  matrix.values = Array<double>(context, count);
  copy_from_caller(context, values, memory, matrix.values);
  const FirstIndex bad = reduce(context, count, SurveyVector{matrix.values}).not_finite;
  if (bad.found()) {
    throw Error(Status::invalid_input, matrix_name, " of ",
                name(well_of_block(context, matrix, bad.index / matrix.shape.size())),
                " has a value that is not finite");
  }
  return matrix;
}

}  // namespace cairn
