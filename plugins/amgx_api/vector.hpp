// A vector holds doubles in any mode.
#pragma once

#include "plugins/amgx_api/resources.hpp"

namespace cairn::amgx {

using Vector = Owned<cairn_vector>;

Vector make_vector(const Group& group, std::int64_t size);
std::vector<double> download(const cairn_vector* vector, std::int64_t size);

}  // namespace cairn::amgx

struct AMGX_vector_handle_struct {
  std::int64_t size() const { return std::int64_t{rows} * block_size; }
  // The values are then undefined.
  void resize(int new_rows, int new_block_size);
  void assign(const std::vector<double>& host_values, int new_block_size);

  cairn::amgx::Mode mode;
  cairn::amgx::Vector values = nullptr;  // of the group `alone`
  int rows = 0, block_size = 1;
};
