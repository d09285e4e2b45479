// What the command was asked to solve: a built-in problem, a matrix file, or a folder from cairn_solver_dump.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/ranks.hpp"
#include "problems/problem.hpp"

namespace cli {

// The files that say more about a system than its matrix does.
struct SystemFiles {
  std::optional<std::string> rhs, coordinates, near_null_space, null_space, components;
  std::optional<std::string> first_guess, pressure_weights;  // only a dump has these
  std::map<std::string, std::string> inputs;                 // by the names of cairn_solver_set_input_*
};

struct Input {
  // Collective. Throws if `text` looks like the name of a problem, but is neither that nor a file. The `given` files go
  // before those of a dump.
  Input(std::string text, const Ranks& ranks, SystemFiles given = {});

  // True if `path` is a file that this input reads.
  bool reads(const std::string& path) const;

  std::string name;
  std::optional<suite::Problem> problem;
  std::string matrix;  // a path, where there is no problem
  SystemFiles files;
  Settings settings;
  std::vector<std::string> left_out;  // of a dump

 private:
  void open_dump();
  void read_dump_settings(const std::string& path);
};

}  // namespace cli
