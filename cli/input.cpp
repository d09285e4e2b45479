#include "cli/input.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/identify.hpp"
#include "io/ij_reader.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using cairn::plain_or_gzip;

bool names_problem(const std::string& text) {
  std::error_code ignored;
  if (fs::exists(formats::parse_source(text).path, ignored) || cairn::find_ij_part(text, 0)) return false;
  const auto& kinds = suite::kinds();
  return text.find(':') < text.find_first_of("/.") ||
         std::any_of(kinds.begin(), kinds.end(), [&](const suite::Kind& kind) { return text == kind.name; });
}

// Whether `path` is the file `source`, or one of the IJ files with that stem.
bool belongs_to(const std::string& path, const std::string& source) {
  std::error_code ignored;
  for (int part = 0; const auto file = cairn::find_ij_part(source, part); ++part) {
    if (fs::equivalent(path, *file, ignored)) return true;
  }
  return fs::equivalent(path, formats::parse_source(source).path, ignored);
}

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? ""
                                         : std::string(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
}

}  // namespace

Input::Input(std::string text, const Ranks& ranks, SystemFiles given)
    : name(std::move(text)), matrix(name), files(std::move(given)) {
  ranks.run_together([&] {
    if (names_problem(name)) {
      problem = suite::parse_problem(name, ranks.size());
    } else if (plain_or_gzip(fs::path(name) / "settings.txt")) {
      open_dump();
    }
  });
}

void Input::open_dump() {
  const auto find = [&](const char* file) { return plain_or_gzip(fs::path(name) / file); };
  read_dump_settings(*find("settings.txt"));
  matrix = fs::path(name) / "A";
  if (!files.rhs) {
    files.rhs = find("b.mtx");
    files.first_guess = find("x.mtx");
  }
  if (!files.coordinates) files.coordinates = find("coordinates.mtx");
  if (!files.near_null_space) files.near_null_space = find("near_null_space.mtx");
  if (!files.null_space) files.null_space = find("null_space.mtx");
  if (!files.components) files.components = find("components.mtx");
  files.pressure_weights = find("pressure_weights.mtx");
}

void Input::read_dump_settings(const std::string& path) {
  cairn::LineReader file(path);
  bool has_format = false;
  for (std::string_view line; file.next(line);) {
    line = line.substr(0, line.find('#'));
    if (trimmed(line).empty()) continue;
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) file.fail("expected NAME=VALUE, but found ", cairn::quote(line));
    const std::string key = trimmed(line.substr(0, equals)), value = trimmed(line.substr(equals + 1));
    if (key == "format") {
      if (value != "1") file.fail("the format is ", cairn::quote(value), ", and this version of Cairn reads format 1");
      has_format = true;
    } else if (key == "left_out") {
      left_out.push_back(value);
    } else if (key == "input") {
      if (value.find('/') != std::string::npos) file.fail("the input ", cairn::quote(value), " is no name");
      const fs::path stem = fs::path(name) / value;
      files.inputs.emplace(value, plain_or_gzip(stem.string() + ".mtx").value_or(stem));
    } else if (key != "version") {
      settings.emplace_back(key, value);
    }
  }
  if (!has_format) file.fail("the file ends without a line 'format=1', so this is no folder from cairn_solver_dump");
}

bool Input::reads(const std::string& path) const {
  const std::optional<std::string> sources[] = {matrix,
                                                files.rhs,
                                                files.coordinates,
                                                files.near_null_space,
                                                files.first_guess,
                                                files.null_space,
                                                files.components,
                                                files.pressure_weights,
                                                plain_or_gzip(fs::path(name) / "settings.txt")};
  return std::any_of(std::begin(sources), std::end(sources),
                     [&](const auto& source) { return source && belongs_to(path, *source); }) ||
         std::any_of(files.inputs.begin(), files.inputs.end(),
                     [&](const auto& input) { return belongs_to(path, input.second); });
}

}  // namespace cli
