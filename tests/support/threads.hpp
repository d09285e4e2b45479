#pragma once

#include <omp.h>

namespace cairn {

// While it lives, the host back end runs on so many threads, whatever the number of cores.
class Threads {
 public:
  explicit Threads(int count) { omp_set_num_threads(count); }
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() { omp_set_num_threads(usual_); }

 private:
  int usual_ = omp_get_max_threads();
};

}  // namespace cairn
