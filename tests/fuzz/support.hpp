// What the targets share.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "utilities/error.hpp"

namespace cairn::fuzz {

inline void require(bool condition) {
  if (!condition) std::abort();
}

inline std::string scratch_path() {
  return std::filesystem::temp_directory_path() / concatenate("cairn-fuzz-", getpid());
}

class ScratchFile {
 public:
  ScratchFile(std::string path, std::string_view text) : path_(std::move(path)) {
    std::ofstream(path_, std::ios::binary) << text;
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path_); }

 private:
  std::string path_;
};

}  // namespace cairn::fuzz
