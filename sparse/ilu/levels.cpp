#include "sparse/ilu/levels.hpp"

#include "utilities/bits.hpp"

namespace cairn {

Levels::Levels(Context& context, const CsrView& pattern, Index rows) : rows_(context, rows) {
  if (rows == 0) return;
  const Array<Index> readers = zeros<Index>(context, rows);
  const Array<Index> queue(context, rows);
  const Array<Index> tail = zeros<Index>(context, 1);
  const Array<std::uint64_t> keys(context, rows);
  const Array<Front> reached(context, 1);
  const Peeling peeling{pattern, readers, queue, tail, keys};

  launch(context, rows, CountReaders{pattern, readers});
  Front front{0, 0, reduce(context, rows, QueueUnread{peeling, rows_})};
  while (front.size() > 0) {
    if (front.size() > PeelNarrowLevels::widest) {
      front = front.next(reduce(context, front.size(), PeelLevel{peeling, front}));
    } else {
      launch(context, 1, PeelNarrowLevels{peeling, front, reached}, {narrow_level});
      front = read_back(context, reached.data());
    }
  }

  context.runtime().sort(context, keys, rows_, rows, bits_up_to(front.level));
  bounds_ = Array<Index>(context, front.level + 1);
  launch(context, rows, FindLevelBounds{keys, rows, front.level, bounds_});
  host_bounds_ = download(context, bounds_);
}

}  // namespace cairn
