#include "cli/reports/json.hpp"

#include <nlohmann/json.hpp>

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json outcome(const std::optional<Failure>& failure, const std::string& problem,
             const std::optional<std::string>& variant) {
  Json json;
  if (!problem.empty()) json["problem"] = problem;
  if (variant) json["variant"] = *variant;
  json["status"] = cairn_status_name(failure ? failure->status() : CAIRN_SUCCESS);
  if (failure) json["message"] = failure->what();
  return json;
}

Json level_json(const Level& level) {
  return {{"rows", level.rows},
          {"nonzeros", level.nonzeros},
          {"interpolation_nonzeros", level.interpolation_nonzeros},
          {"smoother_weight", level.smoother_weight},
          {"aggressive", level.aggressive},
          {"bytes", level.bytes},
          {"active_ranks", level.active_ranks},
          {"neighbours", level.neighbours},
          {"messages", level.messages},
          {"message_bytes", level.message_bytes}};
}

Json phase_json(const Phase& phase) {
  return {{"name", phase.name},
          {"level", phase.level == Phase::no_level ? Json() : Json(phase.level)},
          {"ms", phase.milliseconds},
          {"bytes", phase.bytes}};
}

Json number_or_word(const std::string& text) {
  const Json parsed = Json::parse(text, nullptr, false);
  return parsed.is_number() ? parsed : Json(text);
}

}  // namespace

std::string to_json(const Report& report) {
  Json json = outcome(report.failure, report.problem, report.variant);
  json["rows"] = report.rows;
  json["nonzeros"] = report.nonzeros;
  json["backend"] = report.backend;
  json["device"] = report.device;
  json["ranks"] = report.ranks;
  json["iterations"] = report.iterations;
  json["fallbacks"] = report.fallbacks;
  json["residual"] = report.residual;
  if (report.checked_residual) json["checked_residual"] = *report.checked_residual;
  json["setup_ms"] = report.setup_ms;
  json["solve_ms"] = report.solve_ms;
  if (report.refresh_ms) json["refresh_ms"] = *report.refresh_ms;
  if (report.cold_ms) json["cold_ms"] = *report.cold_ms;
  json["peak_bytes"] = report.peak_bytes;
  json["reserved_bytes"] = report.reserved_bytes;
  json["grid_complexity"] = report.grid_complexity;
  json["operator_complexity"] = report.operator_complexity;
  json["messages"] = report.messages;
  json["message_bytes"] = report.message_bytes;
  json["levels"] = Json::array();
  for (const Level& level : report.levels) json["levels"].push_back(level_json(level));
  for (const OptionValue& option : report.options) json["options"][option.name] = number_or_word(option.value);
  for (const Phase& phase : report.phases) json["phases"].push_back(phase_json(phase));
  if (report.copy_gb_per_s) json["copy_gb_per_s"] = *report.copy_gb_per_s;
  return dump(json);
}

std::string to_json(const Failure& failure, const std::string& problem, const std::optional<std::string>& variant) {
  return dump(outcome(failure, problem, variant));
}

}  // namespace cli
