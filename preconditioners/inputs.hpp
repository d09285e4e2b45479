// Takes in what a caller knows of a system, and checks it. Every call is collective.
#pragma once

#include <vector>

#include "amg/setup/hints.hpp"
#include "options/setup.hpp"
#include "parcsr/partition.hpp"

namespace cairn {

constexpr int most_near_null_vectors = 16, most_components = 64;

// Each keeps the arrays that it is given, and changes nothing if it throws.
void set_coordinates(Context& context, Hints& hints, int dimensions, const Array<double>& coordinates);
void set_components(Context& context, Hints& hints, const Array<Index>& components);
// Copies the vectors.
void set_near_null_space(Context& context, Hints& hints, const std::vector<Array<double>>& vectors);

// Throws unless the hints fit a matrix with these rows.
void check_hints(Context& context, const Hints& hints, const Partition& rows, const SetupOptions& options);

}  // namespace cairn
