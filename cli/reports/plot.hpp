#pragma once

#include <string>
#include <vector>

#include "cli/reports/report.hpp"

namespace cli {

// An SVG element: the residual against the iteration, on a logarithmic scale. The page's style sheet colours it.
std::string convergence_plot(const std::vector<Step>& history, double tolerance);

}  // namespace cli
