// Nested dissection by METIS.
#include <metis.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <new>

#include "sparse/ldlt/ordering.hpp"
#include "utilities/error.hpp"

namespace cairn::ldlt {
namespace {

// METIS seeds and draws from the C library's one generator. For a scope, this gives that generator another state, so
// that the order repeats and the caller's own sequence goes on.
class OwnRandomState {
 public:
  OwnRandomState() = default;
  OwnRandomState(const OwnRandomState&) = delete;
  OwnRandomState& operator=(const OwnRandomState&) = delete;
  ~OwnRandomState() { setstate(former_); }

 private:
  static inline std::mutex one_at_a_time;
  std::lock_guard<std::mutex> turn_{one_at_a_time};
  alignas(8) std::array<char, 128> state_{};
  char* former_ = initstate(1, state_.data(), state_.size());
};

}  // namespace

std::vector<Index> nested_dissection(const Pattern& graph) {
  idx_t vertices = graph.rows();
  if (vertices == 0) return {};
  std::vector<idx_t> offsets(graph.offsets.begin(), graph.offsets.end());
  std::vector<idx_t> neighbours(graph.columns.begin(), graph.columns.end());
  std::vector<idx_t> order(vertices);
  std::vector<idx_t> inverse(vertices);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());

  const OwnRandomState random;
  const int status =
      METIS_NodeND(&vertices, offsets.data(), neighbours.data(), nullptr, options.data(), order.data(), inverse.data());
  if (status == METIS_ERROR_MEMORY) throw std::bad_alloc();
  if (status != METIS_OK) throw Error(Status::internal_error, "METIS failed with status ", status);
  return {order.begin(), order.end()};
}

}  // namespace cairn::ldlt
