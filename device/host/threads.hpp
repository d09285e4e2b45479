#pragma once

namespace cairn::host {

// How many OpenMP threads this process should run now. Unless the user or the program has said, the ranks that a
// launcher has put on one machine share its cores. A forked child gets one, since its parent's team is gone.
int fair_threads();

}  // namespace cairn::host
