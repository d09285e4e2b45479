#include "sparse/truncation.hpp"

#include "device/launch.hpp"
#include "sparse/truncation_kernels.hpp"

namespace cairn {
namespace {

constexpr int thread_path_limit = 8;

TruncationPath fastest_path(int max_entries) {
  if (max_entries == 0) return TruncationPath::warp;
  return max_entries <= thread_path_limit ? TruncationPath::thread : TruncationPath::general;
}

// Lanes enough for one tile to hold the rows that are somewhat longer than the mean.
template <class Kernel>
void launch_by_group(Context& context, const Csr& matrix, const Kernel& kernel) {
  launch(context, matrix.rows, kernel, lanes_for(matrix.mean_length(), 0.625 * Kernel::depth));
}

void set_bars(Context& context, const Csr& matrix, TruncationRule rule, ColumnOrder order, TruncationPath path,
              const Bars& bars) {
  if (path == TruncationPath::warp) {
    launch_by_group(context, matrix, SetBarsByGroup<false>{matrix.view(), rule, order, bars});
  } else if (path == TruncationPath::general) {
    launch_by_group(context, matrix, SetBarsByGroup<true>{matrix.view(), rule, order, bars});
  } else if (rule.max_entries <= 4) {
    launch(context, matrix.rows, SetBarsByThread<4>{matrix.view(), rule, order, bars});
  } else {
    launch(context, matrix.rows, SetBarsByThread<thread_path_limit>{matrix.view(), rule, order, bars});
  }
}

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

  const Array<double> magnitudes(context, matrix.rows);
  const Array<Index> places(context, matrix.rows);
  const Array<Index> lengths(context, matrix.rows + 1);
  const Bars bars{magnitudes, places, lengths};
  set_bars(context, matrix, rule, order, path, bars);
  Csr result = Csr::with_lengths(context, matrix.width, lengths);
  launch_by_group(context, matrix, CopyKeptEntries{matrix.view(), order, bars, result.view()});
  return result;
}

}  // namespace cairn
