#pragma once

#include <string>

#include "cli/reports/report.hpp"

namespace cli {

// A page that needs no other file, and runs no script.
std::string to_html(const Report& report);

}  // namespace cli
