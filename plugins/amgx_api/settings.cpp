#include "plugins/amgx_api/settings.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <set>

#include "io/word_reader.hpp"
#include "plugins/amgx_api/errors.hpp"

namespace cairn::amgx {
namespace {

// A scope inherits nothing: what it leaves out has AMGX's default.
struct Lookup {
  template <class Number>
  Number number(const char* name, Number otherwise) const {
    const auto found = scope.find(name);
    if (found == scope.end()) return otherwise;
    Number value = 0;
    if (parse_number(found->second, value) == std::errc() && value >= 0 && std::isfinite(value)) return value;
    throw Failure(AMGX_RC_BAD_CONFIGURATION, name, " is ", quote(found->second), ", but must be a ",
                  std::is_integral_v<Number> ? "whole " : "", "number from 0 up");
  }

  bool flag(const char* name) const { return number(name, 0) != 0; }

  // The first choice is the default.
  std::string word(const char* name, std::initializer_list<std::string_view> choices) const {
    const auto found = scope.find(name);
    if (found == scope.end()) return std::string(*choices.begin());
    if (std::find(choices.begin(), choices.end(), found->second) != choices.end()) return found->second;
    std::string known;
    for (const std::string_view choice : choices) known += concatenate(' ', choice);
    throw Failure(AMGX_RC_BAD_CONFIGURATION, name, " is ", quote(found->second), ", but must be one of", known);
  }

  Parameters::Scope scope;
};

const std::set<std::string> krylov_methods = {"BICGSTAB", "CG",        "FGMRES", "GMRES", "IDR",
                                              "IDRMSYNC", "PBICGSTAB", "PCG",    "PCGF"};
const std::map<std::string, Norm> norms = {
    {"L1", Norm::l1}, {"L1_SCALED", Norm::l1_scaled}, {"L2", Norm::l2}, {"LMAX", Norm::largest}};

std::string read_text(const char* path) {
  std::string text;
  LineReader file(&required(path, "path"));
  for (std::string_view line; file.next(line);) text.append(line) += '\n';
  return text;
}

// Bad text leaves the config as it was.
void add(AMGX_config_handle_struct& config, std::string_view text) {
  Parameters parameters = config.parameters;
  parameters.add(text);
  static_cast<void>(Settings(parameters));
  config.parameters = std::move(parameters);
}

void create(AMGX_config_handle* config, std::initializer_list<std::string_view> texts) {
  auto made = std::make_unique<AMGX_config_handle_struct>();
  for (const std::string_view text : texts) add(*made, text);
  AMGX_config_handle& result = required(config, "config");
  result = made.release();
}

}  // namespace

Settings::Settings(const Parameters& parameters) : cairn_options(parameters.scope(Parameters::cairn_scope)) {
  Lookup outermost = {parameters.scope(Parameters::outermost)};
  const Lookup solver = {parameters.scope(parameters.solver_scope())};
  failure_ends_program = outermost.flag("exception_handling");
  rhs_from_row_sums = outermost.flag("rhs_from_a");
  blocks_by_columns = outermost.word("block_format", {"ROW_MAJOR", "COL_MAJOR"}) == "COL_MAJOR";

  const std::string& method = outermost.scope["solver"];
  const bool direct = method == "DENSE_LU_SOLVER";
  constexpr int default_iterations = 100;
  max_iterations = direct ? 5 * default_iterations : solver.number("max_iters", default_iterations);
  tests_convergence = direct || solver.flag("monitor_residual");
  only_cycles = !direct && krylov_methods.count(method) == 0 && (!tests_convergence || max_iterations == 1);

  const double tolerance = solver.number("tolerance", 1e-12);
  const std::string test = solver.word("convergence", {"ABSOLUTE", "RELATIVE_INI", "RELATIVE_INI_CORE", "RELATIVE_MAX",
                                                       "RELATIVE_MAX_CORE", "COMBINED_REL_INI_ABS"});
  if (tests_convergence && !direct) {
    (test.rfind("RELATIVE", 0) == 0 ? relative_tolerance : absolute_tolerance) = tolerance;
    if (test == "COMBINED_REL_INI_ABS") relative_tolerance = solver.number("alt_rel_tolerance", 1e-12);
  }
  norm = norms.at(solver.word("norm", {"L2", "L1", "L1_SCALED", "LMAX"}));
  norm_for_each_component = !solver.flag("use_scalar_norm") && norm != Norm::l1_scaled;

  keeps_history = solver.flag("store_res_history");
  prints_solve = solver.flag("print_solve_stats") || solver.flag("obtain_timings");
  prints_levels = solver.flag("print_grid_stats");
}

std::string Settings::describe() const {
  if (only_cycles) return concatenate(max_iterations, max_iterations == 1 ? " cycle" : " cycles", " for each solve");
  std::string text = concatenate("at most ", max_iterations, " iterations");
  if (absolute_tolerance > 0) text += concatenate(", an absolute tolerance of ", absolute_tolerance);
  if (relative_tolerance > 0) text += concatenate(", a relative tolerance of ", relative_tolerance);
  return text;
}

}  // namespace cairn::amgx

using namespace cairn::amgx;

AMGX_RC AMGX_config_create(AMGX_config_handle* config, const char* text) {
  return guard(__func__, [&] { create(config, {&required(text, "text")}); });
}

AMGX_RC AMGX_config_create_from_file(AMGX_config_handle* config, const char* path) {
  return guard(__func__, [&] { create(config, {read_text(path)}); });
}

AMGX_RC AMGX_config_create_from_file_and_string(AMGX_config_handle* config, const char* path, const char* text) {
  return guard(__func__, [&] { create(config, {read_text(path), &required(text, "text")}); });
}

AMGX_RC AMGX_config_add_parameters(AMGX_config_handle* config, const char* text) {
  return guard(__func__, [&] { add(required(required(config, "config"), "config"), &required(text, "text")); });
}

AMGX_RC AMGX_config_get_default_number_of_rings(AMGX_config_handle /*config*/, int* rings) {
  return guard(__func__, [&] { required(rings, "rings") = 1; });
}

AMGX_RC AMGX_config_destroy(AMGX_config_handle config) {
  delete config;
  return AMGX_RC_OK;
}
