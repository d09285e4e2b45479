// Assembly finds the pattern and the plan from the indices alone; the first values then follow the plan as later ones
// do.
#include "parcsr/assembly.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "device/launch.hpp"
#include "parcsr/assembly_kernels.hpp"
#include "parcsr/caller_arrays.hpp"
#include "parcsr/global_order.hpp"

namespace cairn {
namespace {

// How many bits the numbers below `limit` need; at least one.
int bits_below(Count limit) {
  int bits = 1;
  while ((Count{1} << bits) < limit) ++bits;
  return bits;
}

// Turns `count` marks into the numbers of marks before each, appends their total, and returns it.
Index count_marks(Context& context, const Array<Index>& marks, Index count) {
  set_zero(context, marks.slice(count, 1));
  context.runtime().exclusive_scan(context, marks, count + 1);
  return read_back(context, marks.data() + count);
}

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

  // Does not communicate.
  void take_pattern(const CsrInput& input) {
    const Array<Index> offsets = checked_offsets(input.offsets);
    const Array<GlobalIndex> columns = checked_indices(input.columns, matrix_.columns, "columns", [&](Index k) {
      const std::vector<Index> starts = download(context_, offsets);
      const Count row = std::upper_bound(starts.begin(), starts.end(), k) - starts.begin() - 1;
      return concatenate(" in row ", matrix_.rows.first() + row + layout_.base);
    });
    if (reduce(context_, local_rows(), FindUnsortedRow{offsets, columns}).found()) {
      const Array<GlobalIndex> rows(context_, plan_.count);
      launch(context_, local_rows(), ExpandOffsets{offsets, matrix_.rows.first(), rows});
      order_terms(rows, columns);
    } else {
      set_pattern(offsets, localize(context_, matrix_.columns, columns));
    }
  }

  // Collective.
  void take_pattern(const CooInput& input) {
    const Communicator& ranks = context_.ranks();
    Array<GlobalIndex> rows, columns;
    Array<Index> outgoing_before;
    std::vector<GlobalIndex> outgoing_rows;
    ranks.together([&] {
      const auto on_this_rank = [&](Index) { return ranks.alone() ? "" : concatenate(" on rank ", ranks.rank()); };
      plan_.count = checked_size(input.count, "entries");
      rows = checked_indices(input.rows, matrix_.rows, "rows", on_this_rank);
      columns = checked_indices(input.columns, matrix_.columns, "columns", on_this_rank);
      if (ranks.alone()) return;
      outgoing_before = Array<Index>(context_, plan_.count + 1);
      outgoing_rows = find_outgoing(rows, outgoing_before);
    });

    if (ranks.any(!outgoing_rows.empty())) open_route(outgoing_rows, outgoing_before);
    const Array<GlobalIndex> incoming_rows = plan_.exchange(context_, rows);
    const Array<GlobalIndex> incoming_columns = plan_.exchange(context_, columns);
    ranks.together([&] {
      order_terms(plan_.pick(context_, rows, incoming_rows), plan_.pick(context_, columns, incoming_columns));
    });
  }

  // Collective.
  Assembly finish(const double* values) {
    matrix_.local.values = plan_.ordered_values(context_, values, layout_.memory);
    ParCsr assembled;
    context_.ranks().together([&] {
      assembled = from_global_order(context_, matrix_);
      require_finite(context_, assembled, matrix_.local.values, layout_.base);
    });
    return {assembled, plan_};
  }

 private:
  Index local_rows() const { return matrix_.rows.local_size(); }

  // Returns them counted from 0, and notes the number of entries.
  Array<Index> checked_offsets(const GlobalIndex* caller_offsets) {
    if (local_rows() == 0) return zeros<Index>(context_, 1);
    const Index size = local_rows() + 1;
    require_array(caller_offsets, size, "offsets");
    const Array<GlobalIndex> given = readable(context_, caller_offsets, size, layout_.memory);
    const auto offset = [&](Index i) { return read_back(context_, given.data() + i); };

    if (const FirstIndex bad = reduce(context_, size, FindBadOffset{given, layout_.base}); bad.found()) {
      const Index i = bad.index;
      const std::string rank = context_.ranks().alone() ? "" : concatenate(" on rank ", context_.ranks().rank());
      const std::string fault = i == 0 ? concatenate("but must equal the index base, ", layout_.base)
                                       : concatenate("below the offset before it, ", offset(i - 1));
      throw Error(Status::invalid_input, "offsets[", i, "]", rank, " is ", offset(i), ", ", fault);
    }
    plan_.count = checked_index(offset(local_rows()) - layout_.base, "entries");
    Array<Index> offsets(context_, size);
    launch(context_, size, SubtractBase<Index>{given, layout_.base, offsets});
    return offsets;
  }

  // Returns them counted from 0. `whereabouts(k)` helps the caller to find entry k.
  template <class Whereabouts>
  Array<GlobalIndex> checked_indices(const GlobalIndex* caller_indices, const Partition& partition, const char* name,
                                     const Whereabouts& whereabouts) const {
    const int base = layout_.base;
    require_array(caller_indices, plan_.count, name);
    Array<GlobalIndex> given = readable(context_, caller_indices, plan_.count, layout_.memory);
    const IndexRange allowed{partition.all().first + base, partition.all().end + base};
    const FirstIndex bad = reduce(context_, plan_.count, FindIndexOutside{given, {allowed.first, allowed.end}});
    if (bad.found()) {
      throw Error(Status::invalid_input, name, "[", bad.index, "]", whereabouts(bad.index), " is ",
                  read_back(context_, given.data() + bad.index), ", out of range: the matrix has ",
                  partition.global_size(), " ", name, ", counting from ", allowed.first);
    }
    if (base == 0) return given;
    Array<GlobalIndex> indices(context_, plan_.count);
    launch(context_, plan_.count, SubtractBase<GlobalIndex>{given, base, indices});
    return indices;
  }

  // Lists the entries of other ranks' rows in the plan, and returns their rows, ascending.
  std::vector<GlobalIndex> find_outgoing(const Array<GlobalIndex>& rows, const Array<Index>& outgoing_before) {
    launch(context_, plan_.count, MarkOutgoing{rows, {matrix_.rows.first(), matrix_.rows.end()}, outgoing_before});
    const Index leaving = count_marks(context_, outgoing_before, plan_.count);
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
  void order_terms(const Array<GlobalIndex>& rows, const Array<GlobalIndex>& global_columns) {
    const auto terms = static_cast<Index>(rows.size());
    LocalColumns local = localize(context_, matrix_.columns, global_columns);
    const ColumnOrder order = column_order(context_, matrix_.columns, local.column_map);
    const int column_bits = bits_below(order.owned + local.column_map.size());
    const Array<std::uint64_t> keys(context_, terms);
    launch(context_, terms, MakeEntryKeys{rows, matrix_.rows.first(), local.columns, order, column_bits, keys});
    if (reduce(context_, terms, FindUnsortedKey{keys}).found())
      sort_terms(keys, bits_below(local_rows()) + column_bits);

    const Array<Index> entries_before(context_, terms + 1);
    launch(context_, terms, MarkFirstTerms{keys, entries_before});
    const Index entries = count_marks(context_, entries_before, terms);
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

Assembly assemble_csr(Context& context, const InputLayout& layout, const CsrInput& input) {
  Assembler assembler(context, layout);
  context.ranks().together([&] { assembler.take_pattern(input); });
  return assembler.finish(input.values);
}

Assembly assemble_coo(Context& context, const InputLayout& layout, const CooInput& input) {
  Assembler assembler(context, layout);
  assembler.take_pattern(input);
  return assembler.finish(input.values);
}

}  // namespace cairn
