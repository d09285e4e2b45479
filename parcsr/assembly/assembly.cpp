// Assembly finds the pattern and the plan from the indices alone; the first values then follow the plan as later ones
// do.
#include "parcsr/assembly/assembly.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/assembly/assembly_kernels.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/assembly/global_order.hpp"
#include "utilities/agreement.hpp"
#include "utilities/bits.hpp"

namespace cairn {
namespace {

constexpr int largest_block_size = 1024;

int bits_below(Count limit) { return bits_up_to(limit - 1); }

class Assembler {
 public:
  // Collective.
  Assembler(Context& context, const InputLayout& layout) : context_(context), layout_(layout) {
    context.ranks().together([&] {
      checked_size(layout.local_rows, "rows");
      checked_size(layout.local_columns, "columns");
      require_base(layout.base);
    });
    matrix_.rows = Partition(context.ranks(), layout.local_rows, layout.origin);
    matrix_.columns = Partition(context.ranks(), layout.local_columns, layout.origin);
    plan_.base = layout.base;
  }

  // Collective.
  void take_pattern(const RowInput& input) {
    const Partition block_rows = in_blocks(matrix_.rows, input.block_size, "rows");
    const Partition block_columns = in_blocks(matrix_.columns, input.block_size, "columns");
    context_.ranks().together([&] {
      const CheckedRows given(context_, block_rows, block_columns, layout_.base, input);
      plan_.count = given.terms();
      plan_.offd_count = given.terms() - given.view().diag_terms;
      if (order_within_rows(given)) return;
      const Array<GlobalIndex> rows(context_, plan_.count);
      const Array<Index> columns(context_, plan_.count);
      launch(context_, local_rows(), ListTerms{given.view(), matrix_.rows.first(), rows, columns}, row_shape(8));
      order_terms(rows, {columns, given.column_map()});
    });
  }

  // Collective.
  void take_pattern(const CooInput& input) {
    const Communicator& ranks = context_.ranks();
    Array<GlobalIndex> rows, columns;
    Array<Index> outgoing_before;
    std::vector<GlobalIndex> outgoing_rows;
    ranks.together([&] {
      plan_.count = checked_size(input.count, "entries");
      rows = checked_indices(input.rows, matrix_.rows, "rows");
      columns = checked_indices(input.columns, matrix_.columns, "columns");
      if (ranks.alone()) return;
      outgoing_before = Array<Index>(context_, plan_.count + 1);
      outgoing_rows = find_outgoing(rows, outgoing_before);
    });

    if (ranks.any(!outgoing_rows.empty())) open_route(outgoing_rows, outgoing_before);
    const Array<GlobalIndex> incoming_rows = plan_.exchange(context_, rows);
    const Array<GlobalIndex> incoming_columns = plan_.exchange(context_, columns);
    ranks.together([&] {
      order_terms(plan_.pick(context_, rows, incoming_rows),
                  localize(context_, matrix_.columns, plan_.pick(context_, columns, incoming_columns)));
    });
  }

  // Collective.
  Assembly finish(const CallerValues& values) {
    matrix_.local.values = plan_.ordered_values(context_, values);
    ParCsr assembled;
    context_.ranks().together([&] {
      assembled = from_global_order(context_, matrix_);
      require_finite(context_, assembled, matrix_.local.values, layout_.base);
    });
    return {assembled, plan_};
  }

 private:
  Index local_rows() const { return matrix_.rows.local_size(); }

  Shape row_shape(double entries_for_lane) const {
    return lanes_for(static_cast<double>(plan_.count) / std::max(local_rows(), 1), entries_for_lane);
  }

  // Collective.
  Partition in_blocks(const Partition& partition, int size, const char* what) const {
    if (size == 1) return partition;
    context_.ranks().together([&] {
      if (partition.local_size() % size == 0) return;
      throw Error(Status::invalid_input, "the block size ", size, " does not divide the ", partition.local_size(),
                  " local ", what);
    });
    return {context_.ranks(), partition.local_size() / size, layout_.origin / size};
  }

  // False, with nothing changed, if the rows need a sort of all their terms.
  bool order_within_rows(const CheckedRows& given) {
    const Array<Index> offsets(context_, local_rows() + 1), columns(context_, plan_.count),
        terms(context_, plan_.count);
    set_zero(context_, offsets.slice(0, 1));
    const ColumnOrder order = column_order(context_, matrix_.columns, given.column_map());
    const RowOrderCensus census =
        reduce(context_, local_rows(), OrderRows{given.view(), order, offsets, columns, terms}, row_shape(4));
    if (census.refused != 0) return false;
    if (census.moved != 0) plan_.sources = terms;
    set_pattern(offsets, {columns, given.column_map()});
    return true;
  }

  // Returns them counted from 0.
  Array<GlobalIndex> checked_indices(const GlobalIndex* caller_indices, const Partition& partition,
                                     const char* name) const {
    const int base = layout_.base;
    require_array(caller_indices, plan_.count, name);
    Array<GlobalIndex> given = readable(context_, caller_indices, plan_.count, layout_.memory);
    const ReadableIntegers view(context_, {given.data(), NumberType::int64, Memory::device}, plan_.count, name);
    const Communicator& ranks = context_.ranks();
    require_within(
        context_, view, plan_.count, {partition.all().first + base, partition.all().end + base}, name,
        [&](Index) { return ranks.alone() ? "" : concatenate(" on rank ", ranks.rank()); },
        concatenate("the matrix has ", partition.global_size(), " ", name));
    if (base == 0) return given;
    Array<GlobalIndex> indices(context_, plan_.count);
    launch(context_, plan_.count, SubtractBase<GlobalIndex>{view.view(), base, indices});
    return indices;
  }

  // Lists the entries of other ranks' rows in the plan, and returns their rows, ascending.
  std::vector<GlobalIndex> find_outgoing(const Array<GlobalIndex>& rows, const Array<Index>& outgoing_before) {
    launch(context_, plan_.count, MarkOutgoing{rows, {matrix_.rows.first(), matrix_.rows.end()}, outgoing_before});
    const Index leaving = scan_and_sum(context_, outgoing_before);
    if (leaving == 0) return {};
    plan_.outgoing = Array<Index>(context_, leaving);
    const Array<std::uint64_t> keys(context_, leaving);
    launch(context_, plan_.count, ListOutgoing{rows, outgoing_before, plan_.outgoing, keys});
    context_.runtime().sort(context_, keys, plan_.outgoing, leaving, bits_below(matrix_.rows.all().end));
    const std::vector<std::uint64_t> sorted_rows = download(context_, keys);
    return {sorted_rows.begin(), sorted_rows.end()};
  }

  // Collective. The plan's sources become the terms of this rank's rows, as yet unsorted.
  void open_route(const std::vector<GlobalIndex>& outgoing_rows, const Array<Index>& outgoing_before) {
    plan_.route = Route(context_.ranks(), matrix_.rows.segments(context_.ranks(), outgoing_rows));
    context_.ranks().together([&] {
      Count all = plan_.count;
      for (const Segment& segment : plan_.route->receives()) all += segment.count;
      const Index terms = checked_index(all, "entries");
      plan_.sources = Array<Index>(context_, terms - plan_.outgoing.size());
      launch(context_, terms, ListStaying{outgoing_before, plan_.count, *plan_.sources});
    });
  }

  // Finds the pattern of terms that all lie in this rank's rows, and plans their way into it.
  void order_terms(const Array<GlobalIndex>& rows, LocalColumns local) {
    const auto terms = static_cast<Index>(rows.size());
    const ColumnOrder order = column_order(context_, matrix_.columns, local.column_map);
    const int column_bits = bits_below(order.owned + local.column_map.size());
    const Array<std::uint64_t> keys(context_, terms);
    launch(context_, terms, MakeEntryKeys{rows, matrix_.rows.first(), local.columns, order, column_bits, keys});
    if (reduce(context_, terms, FindUnsortedKey{keys}).found())
      sort_terms(keys, bits_below(local_rows()) + column_bits);

    const Array<Index> entries_before(context_, terms + 1);
    launch(context_, terms, MarkFirstTerms{keys, entries_before});
    const Index entries = scan_and_sum(context_, entries_before);
    const Array<Index> first_terms(context_, entries + 1);
    local.columns = Array<Index>(context_, entries);
    launch(context_, terms + 1,
           ListEntries{entries_before, terms, keys, column_bits, order, first_terms, local.columns});
    if (entries < terms) plan_.first_terms = first_terms;

    const Array<Index> offsets(context_, local_rows() + 1);
    launch(context_, local_rows() + 1, FindRowOffsets{keys, terms, column_bits, entries_before, offsets});
    set_pattern(offsets, local);
  }

  void sort_terms(const Array<std::uint64_t>& keys, int bits) {
    const auto terms = static_cast<Index>(keys.size());
    if (!plan_.sources) {
      plan_.sources = Array<Index>(context_, terms);
      launch(context_, terms, NumberTerms{*plan_.sources});
    }
    context_.runtime().sort(context_, keys, *plan_.sources, terms, bits);
  }

  void set_pattern(const Array<Index>& offsets, const LocalColumns& columns) {
    Csr& local = matrix_.local;
    local.rows = local_rows();
    local.width = checked_index(matrix_.columns.local_size() + columns.column_map.size(), "columns");
    local.nonzeros = static_cast<Index>(columns.columns.size());
    local.starts = offsets;
    local.ends = offsets.slice(1, local.rows);
    local.columns = columns.columns;
    matrix_.column_map = columns.column_map;
  }

  Context& context_;
  InputLayout layout_;
  JoinedCsr matrix_;  // with its entries in global order
  ValuePlan plan_;
};

}  // namespace

Assembly assemble_rows(Context& context, const InputLayout& layout, const RowInput& input) {
  require_agreement(context.ranks(), input.block_size, "the block size");
  if (input.block_size < 1 || input.block_size > largest_block_size) {
    throw Error(Status::invalid_input, "the block size must be 1 to ", largest_block_size, ", not ", input.block_size);
  }
  Assembler assembler(context, layout);
  assembler.take_pattern(input);
  return assembler.finish({input.entries.values, input.offd ? input.offd->entries.values : TypedArray{}});
}

Assembly assemble_csr(Context& context, const InputLayout& layout, const CsrInput& input) {
  const auto indices = [&](const GlobalIndex* array) { return TypedArray{array, NumberType::int64, layout.memory}; };
  const TypedArray values{input.values, NumberType::float64, layout.memory};
  return assemble_rows(context, layout, {{indices(input.offsets), indices(input.columns), values}});
}

Assembly assemble_coo(Context& context, const InputLayout& layout, const CooInput& input) {
  Assembler assembler(context, layout);
  assembler.take_pattern(input);
  return assembler.finish({{input.values, NumberType::float64, layout.memory}});
}

}  // namespace cairn
