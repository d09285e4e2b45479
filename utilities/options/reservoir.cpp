#include "utilities/options/table.hpp"

namespace cairn::option_table {

Table reservoir_options() { return {}; }

}  // namespace cairn::option_table
