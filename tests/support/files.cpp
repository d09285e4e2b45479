#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>

#include "tests/support/contexts.hpp"

namespace cairn {
namespace {

// No rank runs ahead of it or lags behind.
template <class Work>
void on_first_rank(const Work& work) {
  world()->any(false);
  if (world()->rank() == 0) work();
  world()->any(false);
}

}  // namespace

ScratchFolder::ScratchFolder()
    : folder_(std::filesystem::temp_directory_path() /
              concatenate("cairn-test-", world()->max<Count>(std::random_device()()))) {
  on_first_rank([&] { std::filesystem::create_directory(folder_); });
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  on_first_rank([&] { std::filesystem::remove_all(folder_, ignored); });
}

std::string ScratchFolder::write(const std::string& name, const std::string& bytes) const {
  on_first_rank([&] { std::ofstream(path(name), std::ios::binary) << bytes; });
  return path(name);
}

std::string file_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::filesystem::path public_data(const std::string& name) {
  const char* folder = std::getenv("CAIRN_TEST_DATA");
  return std::filesystem::path(folder == nullptr ? "../shared/data" : folder) / name;
}

}  // namespace cairn
