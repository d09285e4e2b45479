#include "reservoir/perforated_cells.hpp"

#include "device/scan.hpp"
#include "parcsr/par_csr.hpp"
#include "reservoir/perforated_cells_kernels.hpp"

namespace cairn {

PerforatedCells::PerforatedCells(Context& context, const Partition& cells, int unknowns,
                                 const Array<GlobalIndex>& touched, const Array<Index>& numbers) {
  const Communicator& ranks = context.ranks();
  Array<Index> own_rows;
  Array<GlobalIndex> ghost_rows;
  ranks.together([&] {
    const auto [joined, ghosts] = localize(context, cells, touched);
    const auto ghost_count = static_cast<Index>(ghosts.size());
    const Index known = cells.local_size() + ghost_count;
    checked_index(Count{known} * unknowns, "unknowns of cells");
    const Array<Index> flags = zeros<Index>(context, known + 1);
    launch(context, static_cast<Index>(joined.size()), FlagCells{joined, flags});
    exclusive_scan(context, flags, known + 1);
    launch(context, static_cast<Index>(joined.size()), Pack<Index>{flags, joined, numbers});
    count_ = read_back(context, flags.data() + known);

    own_rows = Array<Index>(context, Count{count_ - ghost_count} * unknowns);
    launch(context, cells.local_size(), ListFlaggedRows{flags, unknowns, own_rows});
    ghost_rows = Array<GlobalIndex>(context, Count{ghost_count} * unknowns);
    launch(context, ghost_count * unknowns, ListRowsOfCells{ghosts, unknowns, ghost_rows});
  });

  halo_ = Halo(context, Partition(ranks, cells.local_size() * unknowns), ghost_rows);
  way_back_ = halo_.route().reversed();
  ranks.together([&] {
    const Array<Index>& sent = halo_.sent();
    rows_ = Array<Index>(context, checked_index(sent.size() + own_rows.size(), "unknowns of perforated cells"));
    copy(context, sent.data(), sent.size(), rows_.data());
    copy(context, own_rows.data(), own_rows.size(), rows_.data() + sent.size());
    buffer_ = Array<double>(context, rows_.size() + ghost_rows.size());
    sorted_rows_ = Array<std::uint64_t>(context, listed());
    sorted_places_ = Array<Index>(context, listed());
    launch(context, listed(), KeyByRow{rows_, sorted_rows_, sorted_places_});
    if (!sent.empty()) context.runtime().sort(context, sorted_rows_, sorted_places_, listed(), 31);
  });
}

void PerforatedCells::gather(Context& context, const double* x) const {
  launch(context, listed(), Pack<double>{x, rows_, buffer_});
  halo_.route().send(context, buffer_.data(), buffer_.data() + listed());
}

void PerforatedCells::subtract_from(Context& context, double* y) const {
  way_back_.send(context, buffer_.data() + listed(), buffer_.data());
  launch(context, listed(), SubtractTerms{sorted_rows_, sorted_places_, listed(), buffer_, y});
}

}  // namespace cairn
