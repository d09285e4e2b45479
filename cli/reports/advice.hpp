#pragma once

#include <string>
#include <vector>

#include "cli/reports/report.hpp"

namespace cli {

// Sentences on what might make this solve faster or sturdier; none if nothing stands out.
std::vector<std::string> advise(const Report& report);

}  // namespace cli
