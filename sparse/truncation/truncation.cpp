#include "sparse/truncation/truncation.hpp"

#include "device/launch.hpp"
#include "sparse/truncation/truncation_kernels.hpp"

namespace cairn {
namespace {

TruncationPath fastest_path(int max_entries) {
  if (max_entries == 0) return TruncationPath::warp;
  return max_entries <= thread_path_limit ? TruncationPath::thread : TruncationPath::general;
}

class FirstPass {
 public:
  FirstPass(Context& context, const Csr& matrix, TruncationRule rule, ColumnOrder order, Marks marks)
      : context_(context), matrix_(matrix), rule_(rule), order_(order), marks_(marks) {}

  void run(TruncationPath path) const {
    if (rule_.max_entries == 0) return by_group<BarByThreshold>();
    if (path == TruncationPath::thread) {
      return rule_.max_entries <= 4 ? by_thread<BarByInsertion<4>>() : by_thread<BarByInsertion<thread_path_limit>>();
    }
    // Insertion stays the quicker for a while beyond the thread path's limit, if a lane for each row is enough.
    const bool just_beyond = rule_.max_entries > thread_path_limit && rule_.max_entries <= 2 * thread_path_limit;
    if (just_beyond && matrix_.mean_length() <= 32) return by_thread<BarByInsertion<2 * thread_path_limit>>();
    by_group<BarByBisection>();
  }

 private:
  // Registers hold the rows that are somewhat longer than the mean.
  static constexpr double fill = 0.625;

  template <class Path>
  void by_group() const {
    launch(context_, matrix_.rows, MarkByGroup<Path>{{matrix_.view(), rule_, order_, marks_}},
           lanes_for(matrix_.mean_length(), fill * Path::depth));
  }

  template <class Path>
  void by_thread() const {
    constexpr Index run = MarkByThread<Path>::run;
    constexpr double most_staged = 2048;
    const auto capacity = static_cast<Index>(smaller(1.25 * run * (matrix_.mean_length() + 1), most_staged));
    launch(context_, divide_up(matrix_.rows, run),
           MarkByThread<Path>{{matrix_.view(), rule_, order_, marks_}, matrix_.rows, capacity},
           {run, capacity * sizeof(double)});
  }

  Context& context_;
  const Csr& matrix_;
  TruncationRule rule_;
  ColumnOrder order_;
  Marks marks_;
};

}  // namespace

TruncationPath truncation_path(TruncationRule rule, TruncationPath requested) {
  const int limit = rule.max_entries;
  if (!is_finite(rule.factor) || rule.factor < 0 || rule.factor > 1) {
    throw Error(Status::invalid_input, "the truncation factor must be 0 to 1, not ", rule.factor);
  }
  if (limit < 0) throw Error(Status::invalid_input, "the limit on a row's entries must be 0 or more, not ", limit);
  if (requested == TruncationPath::warp && limit != 0) {
    throw Error(Status::invalid_input, "truncation_path=warp takes no limit on a row's entries, but the limit is ",
                limit);
  }
  if (requested == TruncationPath::thread && (limit == 0 || limit > thread_path_limit)) {
    throw Error(Status::invalid_input, "truncation_path=thread needs a limit of 1 to ", thread_path_limit,
                " on a row's entries, but the limit is ", limit);
  }
  return requested == TruncationPath::automatic ? fastest_path(limit) : requested;
}

Csr truncate(Context& context, const Csr& matrix, TruncationRule rule, ColumnOrder order, TruncationPath path) {
  path = truncation_path(rule, path);
  if (rule.keeps_all()) return matrix;

  const Csr compact = compacted(context, matrix);
  const Array<std::uint32_t> words(context, Marks::words_for(compact));
  const Array<double> scales(context, matrix.rows);
  const Array<Index> lengths(context, matrix.rows + 1);
  const Marks marks{words, scales, lengths};
  FirstPass(context, compact, rule, order, marks).run(path);
  Csr result = Csr::with_lengths(context, matrix.width, lengths);
  launch(context, matrix.rows, CopyMarked{compact.view(), marks, result.view()}, lanes_for(result.mean_length(), 2));
  return result;
}

}  // namespace cairn
