// Runs each target on its inputs in tests/fuzz/inputs: the seeds, and all that fuzzing has found.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

#include "tests/fuzz/targets.hpp"

int main() {
  using namespace cairn::fuzz;
  for (const auto& [name, target] : {std::pair{"matrix_market", &matrix_market},
                                     {"ij", &ij},
                                     {"options", &options},
                                     {"petsc", &petsc},
                                     {"text", &text},
                                     {"numpy", &numpy},
                                     {"amgx_settings", &amgx_settings}}) {
    for (const auto& input : std::filesystem::directory_iterator(std::filesystem::path("inputs") / name)) {
      std::cout << input.path() << std::endl;
      std::ifstream file(input.path(), std::ios::binary);
      target(std::string(std::istreambuf_iterator<char>(file), {}));
    }
  }
}
