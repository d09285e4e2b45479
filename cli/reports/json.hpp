// Reports for programs. Each is one JSON object on one line, and bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>

#include "cli/reports/report.hpp"

namespace cli {

std::string to_json(const Report& report);
// `problem` is left out if it is empty.
std::string to_json(const Failure& failure, const std::string& problem = "",
                    const std::optional<std::string>& variant = std::nullopt);

}  // namespace cli
